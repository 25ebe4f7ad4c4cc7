import type { GameSnapshot, RoomOptions, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { FollowedRoom } from "../game/followed-room.js";
import { type Connector, joinRoom, type TakenSeat, takeOtherSeat } from "../game/taken-seat.js";
import { ownSymbols } from "../game/viewpoint.js";
import type { Output } from "../terminal/output.js";
import { invitation, type ShareLinks } from "../terminal/share-links.js";
import type { System } from "../terminal/system.js";
import { suggestName } from "../text/names.js";
import { waitingFor } from "../text/room.js";
import { BotPlayer, type BotTiming } from "./bot-player.js";
import { Program } from "./program.js";
import { Results } from "./results.js";

/** What a match needs from the command that runs it. */
export interface MatchContext {
  readonly system: System;
  readonly output: Output;
  readonly connector: Connector;
  readonly links: ShareLinks;
  /** Resolves when the process is asked to end, and rejects when the connection has failed for good. */
  readonly stopped: Promise<void>;
  /** Connects as the player that the bot plays as. */
  connect(): Promise<Client>;
}

/** A number of games for a program to play. */
export interface Match extends BotTiming {
  /** The program's name and arguments. */
  readonly command: string[];
  readonly games: number;
  /** The room to open, unless `join` gives the code of one. */
  readonly room: RoomOptions;
  readonly join?: string;
  /** Also print each finished game as JSON. */
  readonly json?: boolean;
}

/** Starts the program and plays the match. However that ends, it prints the results and stops the program. */
export async function runMatch(context: MatchContext, match: Match): Promise<void> {
  const program = await Program.start(match.command, context.system);
  const results = new Results(match.games);
  try {
    await Promise.race([playGames(context, match, program, results), context.stopped]);
  } finally {
    if (results.played > 0) context.output.say("", ...results.table());
    await program.stop();
  }
}

async function playGames(context: MatchContext, match: Match, program: Program, results: Results): Promise<void> {
  const { output, links } = context;
  const first = await context.connect();
  // A stranger may not want a rematch, so each quick match is a room of its own.
  const isQuickMatch = match.room.opponent === "anyone";
  for (let rooms = isQuickMatch ? match.games : 1; rooms > 0; rooms--) {
    const seat = await takeSeat(context, first, match);
    const { client, room } = seat;
    const waiting = [...(isQuickMatch ? ["A second bot on this computer needs a --name too."] : []), waitingFor(room)];
    if (results.played === 0) output.say(...invitation(links, seat), ...(room.game ? [] : waiting));

    const followed = new FollowedRoom(client, room, "player");
    const onGame = (ended: RoomSnapshot, game: GameSnapshot): void => {
      const [symbol = "X"] = ownSymbols({ room: ended, playerId: followed.playerId });
      output.say(results.add(ended, game, symbol));
      if (match.json) output.json(game);
    };
    await new BotPlayer(followed, program, match, output).play(isQuickMatch ? 1 : match.games, onGame);
    if (rooms > 1) await client.leave(followed.room.code);
  }
  if (results.played < match.games) output.say("The opponent has left, so the match ends early.");
}

/** Two bots started by one person have one name, so the second takes its seat under another. */
async function takeSeat({ output, connector }: MatchContext, client: Client, match: Match): Promise<TakenSeat> {
  if (match.join === undefined) return { client, room: await client.create(match.room) };
  const seat = await joinRoom(client, match.join);
  if (!seat.offersOtherSeat) return seat;
  const name = suggestName(client.player.name);
  output.say(`This is your own room, so this bot plays as ${name}.`);
  return takeOtherSeat(connector, seat, name);
}

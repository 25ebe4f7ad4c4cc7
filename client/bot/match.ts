import { type GameSnapshot, isTournamentCode, type RoomOptions, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import type { Output } from "../terminal/output.js";
import { invitation, type ShareLinks } from "../terminal/share.js";
import type { System } from "../terminal/system.js";
import { suggestName } from "../text/choices.js";
import { nameOf, waitingFor } from "../text/room.js";
import { type Result, resultFor } from "../view-models/game.js";
import { RoomModel } from "../view-models/room.js";
import { type Connector, joinRoom, type TakenSeat, takeOtherSeat } from "../view-models/seats.js";
import { standingOf } from "../view-models/standings.js";
import { type Bot, whyUnplayable } from "./bot.js";
import { BotPlayer } from "./bot-player.js";
import { type EntrantHooks, playTournament } from "./entrant.js";
import { Runner } from "./runner.js";
import { distinctOf, keyOf, sum } from "./statistics.js";

/** What a match needs from the command that runs it. */
interface MatchContext {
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
interface Match extends Bot {
  readonly games: number;
  /** The room to open, unless `join` gives the code of a room or a tournament. */
  readonly room: RoomOptions;
  readonly join?: string;
  /** Also print each finished game as JSON. */
  readonly json?: boolean;
}

/** Outside a tournament, this many faults in a row end the match. */
const MAX_FAULTS_IN_A_ROW = 3;

/** Plays the match. However that ends, it prints the results and stops the program. It rejects if there were faults. */
export async function runMatch(context: MatchContext, match: Match): Promise<void> {
  const { output, system, links } = context;
  const tournament = match.join !== undefined && isTournamentCode(match.join) ? match.join : undefined;
  const results = new Results(tournament ? undefined : match.games);
  const stop = new AbortController();
  let lastGame: string | undefined;
  const warn = (message: string): void => void system.stderr.write(`${plainText(message)}\n`);
  const hooks: EntrantHooks = {
    system,
    signal: stop.signal,
    onNotice: warn,
    onFault(message) {
      results.addFault();
      warn(message);
    },
    onGame(room, game, symbol) {
      lastGame = game.id;
      output.say(results.add(room, game, symbol));
      if (match.json) output.json({ ...game, players: room.players, symbol });
    },
  };
  // A tournament's entrant has a runner of its own.
  const runner = new Runner(match, hooks);
  try {
    const play = tournament
      ? enter(context, tournament, match, hooks)
      : playGames(context, match, runner, hooks, results);
    await Promise.race([play, context.stopped]);
  } finally {
    stop.abort();
    if (lastGame) {
      output.say(`Go through its last game with: ${links.commandFor("replay", lastGame)}`, "", ...results.table());
    }
    await runner.stop();
  }
  if (results.faults > 0) throw new Error(`The bot had ${results.faults} fault${results.faults > 1 ? "s" : ""}.`);
}

async function enter(context: MatchContext, code: string, bot: Bot, hooks: EntrantHooks): Promise<void> {
  const { output } = context;
  const client = await context.connect();
  const onEntered = (name: string): void =>
    output.say(`Entered as ${plainText(name)}. A second bot on this computer needs another --name. Ctrl-C stops.`);
  await playTournament(client, code, bot, { ...hooks, onEntered });
  if (hooks.signal.aborted) return;
  const tournament = await client.tournaments.watch(code);
  const own = standingOf(tournament, client.player.id);
  output.say(
    !own || own.withdrawn
      ? "The bot has been withdrawn."
      : `The tournament is over. The bot's rank is ${own.rank} of ${tournament.standings.length}.`,
  );
}

async function playGames(
  context: MatchContext,
  match: Match,
  runner: Runner,
  hooks: EntrantHooks,
  results: Results,
): Promise<void> {
  const { output, links } = context;
  // A program that cannot be run opens no room.
  await runner.start();
  const first = await context.connect();
  const mayGoOn = (): boolean => results.faultsInARow < MAX_FAULTS_IN_A_ROW;
  // A stranger may not want a rematch, so each quick match is a room of its own.
  const isQuickMatch = match.room.opponent === "anyone";
  for (let rooms = isQuickMatch ? match.games : 1; rooms > 0 && mayGoOn(); rooms--) {
    const seat = await takeSeat(context, first, match);
    const { client, room } = seat;
    const waiting = [...(isQuickMatch ? ["A second bot on this computer needs a --name too."] : []), waitingFor(room)];
    if (results.played === 0) output.say(...invitation(links, seat), ...(room.game ? [] : waiting));

    const model = new RoomModel(client, room, { role: "player", isUnattended: true });
    await new BotPlayer(model, runner, hooks, output).play(isQuickMatch ? 1 : match.games, mayGoOn);
    if (rooms > 1) await client.leave(model.state.room.code);
  }
  if (results.played === match.games) return;
  const cause = mayGoOn() ? "The opponent has left" : `That is ${MAX_FAULTS_IN_A_ROW} faults in a row`;
  output.say(`${cause}, so the match ends early.`);
}

/** Two bots started by one person have one name, so the second takes its seat under another. */
async function takeSeat({ output, connector }: MatchContext, client: Client, match: Match): Promise<TakenSeat> {
  if (match.join === undefined) return { client, room: await client.create(match.room) };
  if (match.pauseMs || match.protocol === "gomocup") {
    // Joining starts the game, so the room is looked at first.
    const refusal = whyUnplayable(match, await client.watch(match.join, { spectate: true }));
    if (refusal) throw new Error(refusal);
  }
  const seat = await joinRoom(client, match.join);
  if (!seat.offersOtherSeat) return seat;
  const name = suggestName(client.player.name);
  output.say(`This is your own room, so this bot plays as ${name}.`);
  return takeOtherSeat(connector, seat, name);
}

const RESULTS: readonly Result[] = ["won", "lost", "drawn"];
const REASONS = new Map([
  ["resigned", ", by resignation"],
  ["timeout", ", on time"],
]);

/** A bot's results so far. */
class Results {
  played = 0;
  faults = 0;
  faultsInARow = 0;
  #hasGameFault = false;
  readonly #distinct = new Set<string>();
  readonly #counts = { X: { won: 0, lost: 0, drawn: 0 }, O: { won: 0, lost: 0, drawn: 0 } };

  /** `wanted` is how many games the match is to have, if that is known. */
  constructor(readonly wanted: number | undefined) {}

  /** Counts a fault in the game that is about to end. */
  addFault(): void {
    this.faults++;
    this.faultsInARow++;
    this.#hasGameFault = true;
  }

  /** Counts a game in which the bot played `symbol`, and returns a line of progress. */
  add(room: RoomSnapshot, game: GameSnapshot, symbol: PlayerSymbol): string {
    const result = resultFor(game, symbol);
    this.played++;
    this.#distinct.add(`${symbol} ${keyOf(game)}`);
    if (!this.#hasGameFault) this.faultsInARow = 0;
    this.#hasGameFault = false;
    this.#counts[symbol][result]++;
    const reason = game.fault ? `, by ${result === "won" ? "its" : "a"} fault` : REASONS.get(game.reason ?? "");
    const number = `${this.played}${this.wanted ? ` of ${this.wanted}` : ""}`;
    return `Game ${number}: ${result} as ${symbol} against ${nameOf(room, opposite(symbol))}${reason ?? ""}`;
  }

  /** The totals for each symbol and for both, as lines of text. */
  table(): string[] {
    const line = (label: string, cells: (string | number)[]): string =>
      label.padEnd(6) + cells.map((cell) => String(cell).padStart(7)).join("");
    const row = (label: string, symbols: readonly PlayerSymbol[]): string => {
      const counts = RESULTS.map((result) => sum(symbols.map((symbol) => this.#counts[symbol][result])));
      return line(label, [sum(counts), ...counts]);
    };
    return [
      ...(this.#distinct.size < this.played ? [distinctOf(this.#distinct.size, this.played)] : []),
      line("", ["Games", "Won", "Lost", "Drawn"]),
      ...SYMBOLS.map((symbol) => row(`As ${symbol}`, [symbol])),
      row("Total", SYMBOLS),
    ];
  }
}

import { type RoomOptions, TURN_SECONDS } from "@tictactoe/shared/protocol";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, Option } from "commander";
import type { Client } from "../api/client.js";
import { BotPlayer, type BotTiming } from "../bot/bot-player.js";
import { Program } from "../bot/program.js";
import { Results } from "../bot/results.js";
import { FollowedRoom } from "../game/followed-room.js";
import { joinRoom, type Seating, takeOtherSeat } from "../game/seating.js";
import { ownSymbols } from "../game/viewpoint.js";
import { invitation } from "../terminal/share-links.js";
import { suggestName } from "../text/names.js";
import { waitingFor } from "../text/room.js";
import { type CommandContext, runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { GAME_OPTIONS, type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { clientCommand } from "./options.js";

interface BotOptions extends GameOptions, BotTiming {
  join?: string;
  games: number;
}

const DASHES_ADVICE = "(put -- before a program that has options of its own)";

/** Adds `bot`. */
export function addBotCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "bot <program...>", "let a program play", [
    "bot -- python3 my_bot.py",
    "bot --level hard --games 100 -- python3 my_bot.py",
    "bot --friend --games 10 --pause-ms 500 -- ./first",
    "bot --join K7QX2M --games 10 -- ./second",
  ]);
  withGameOptions(command.usage("[options] -- <program...>"))
    .addOption(new Option("--join <code>", "take the free seat in a room").conflicts(GAME_OPTIONS))
    .option("--games <n>", "how many games to play", wholeNumber(1, 1_000_000), 1)
    .option(
      "--move-seconds <n>",
      "time for an answer; the room's clock, or else 10",
      wholeNumber(TURN_SECONDS.min, TURN_SECONDS.max),
    )
    .option("--pause-ms <n>", "wait before each move, so that people can follow", wholeNumber(0, 60_000))
    .option("--json", "print each finished game as a line of JSON")
    .configureOutput({
      outputError: (text, write) =>
        parent
          .configureOutput()
          .outputError?.(text.includes("unknown option") ? `${text} ${DASHES_ADVICE}` : text, write),
    })
    .action((words: string[], options: BotOptions) => {
      const wanted = roomOptions(options);
      return runCommand(options, environment, async (context) => {
        const program = await Program.start(words, environment.system);
        const results = new Results(options.games);
        try {
          await Promise.race([playMatch(context, program, results, options, wanted), context.stopped]);
        } finally {
          if (results.played > 0) context.output.say("", ...results.table());
          await program.stop();
        }
      });
    });
}

async function playMatch(
  context: CommandContext,
  program: Program,
  results: Results,
  options: BotOptions,
  wanted: RoomOptions,
): Promise<void> {
  const first = await context.connect();
  // A stranger may not want a rematch, so each quick match is a room of its own.
  for (let rooms = options.anyone ? options.games : 1; rooms > 0; rooms--) {
    const seating = await takeSeat(context, first, options.join, wanted);
    const { client, room } = seating;
    const waiting = [
      ...(options.anyone ? ["A second bot on this computer needs a --name too."] : []),
      waitingFor(room),
    ];
    if (results.played === 0) context.output.say(...invitation(context.links, seating), ...(room.game ? [] : waiting));
    const followed = new FollowedRoom(client, room, "player");
    await new BotPlayer(followed, program, options, context.output).play(
      options.anyone ? 1 : options.games,
      (ended, game) => {
        context.output.say(
          results.add(ended, game, ownSymbols({ room: ended, playerId: followed.playerId })[0] ?? "X"),
        );
        if (options.json) context.output.json(game);
      },
    );
    if (rooms > 1) await client.leave(followed.room.code);
  }
  if (results.played < options.games) context.output.say("The opponent has left, so the match ends early.");
}

/** Two bots started by one person have one name, so the second takes its seat under another. */
async function takeSeat(
  context: CommandContext,
  client: Client,
  code: string | undefined,
  wanted: RoomOptions,
): Promise<Seating> {
  if (code === undefined) return { client, room: await client.create(wanted) };
  const seating = await joinRoom(client, code);
  if (!seating.offersOtherSeat) return seating;
  const name = suggestName(client.player.name);
  context.output.say(`This is your own room, so this bot plays as ${name}.`);
  return takeOtherSeat(context.connector, seating, name);
}

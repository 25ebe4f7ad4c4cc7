import type { RoomOptions } from "@tictactoe/shared/protocol";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, Option } from "commander";
import type { Client } from "../api/client.js";
import { BotSeat, type Pace } from "../bot/bot-seat.js";
import { Program } from "../bot/program.js";
import { Results } from "../bot/results.js";
import { ownSymbols } from "../follow/chair.js";
import { Table } from "../follow/table.js";
import { invitation, joinRoom, type Seating, suggestName, takeOtherSeat } from "../follow/venue.js";
import { waitingFor } from "../follow/wording.js";
import { printJson } from "../line/json-line.js";
import type { Environment } from "./environment.js";
import { GAME_OPTIONS, type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { clientCommand } from "./options.js";
import { type Visit, visit } from "./visit.js";

interface BotOptions extends GameOptions, Pace {
  join?: string;
  games: number;
}

const DASHES = "(put -- before a program that has options of its own)";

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
    .option("--move-seconds <n>", "time for an answer; the room's clock, or else 10", wholeNumber(1, 3600))
    .option("--pause-ms <n>", "wait before each move, so that people can follow", wholeNumber(0, 60_000))
    .option("--json", "print each finished game as a line of JSON")
    .configureOutput({
      outputError: (text, write) =>
        parent.configureOutput().outputError?.(text.includes("unknown option") ? `${text} ${DASHES}` : text, write),
    })
    .action((words: string[], options: BotOptions) => {
      const wanted = roomOptions(options);
      return visit(options, environment, async (here, stopped) => {
        const program = await Program.start(words);
        const results = new Results(options.games);
        try {
          await Promise.race([playMatch(here, program, results, options, wanted), stopped]);
        } finally {
          if (results.played > 0) here.output.say("", ...results.table());
          await program.stop();
        }
      });
    });
}

async function playMatch(
  here: Visit,
  program: Program,
  results: Results,
  options: BotOptions,
  wanted: RoomOptions,
): Promise<void> {
  const first = await here.connect();
  here.output.say(here.describeServer(first));
  // A stranger may not want a rematch, so each quick match is a room of its own.
  for (let rooms = options.anyone ? options.games : 1; rooms > 0; rooms--) {
    const seating = await takeSeat(here, first, options.join, wanted);
    const { client, room } = seating;
    const waiting = [
      ...(options.anyone ? ["A second bot on this computer needs a --name too."] : []),
      waitingFor(room),
    ];
    if (results.played === 0) here.output.say(...invitation(here, seating), ...(room.game ? [] : waiting));
    const table = new Table(client, room, "player");
    const seat = new BotSeat(table, program, options);
    seat.onCompany = (line) => here.output.say(line);
    seat.onGame = (ended, game) => {
      here.output.say(results.add(ended, game, ownSymbols({ room: ended, playerId: table.playerId })[0] ?? "X"));
      if (options.json) printJson(game);
    };
    await seat.play(options.anyone ? 1 : options.games);
    if (rooms > 1) await client.leave(table.room.code);
  }
  if (results.played < options.games) here.output.say("The opponent has left, so the match ends early.");
}

/** Two bots started by one person have one name, so the second takes its seat under another. */
async function takeSeat(here: Visit, client: Client, code: string | undefined, wanted: RoomOptions): Promise<Seating> {
  if (code === undefined) return { client, room: await client.create(wanted) };
  const seating = await joinRoom(client, code);
  if (!seating.offersOtherSeat) return seating;
  const name = suggestName(client.player.name);
  here.output.say(`This is your own room, so this bot plays as ${name}.`);
  return takeOtherSeat(here, seating, name);
}

// The computer with no server: as the program `engine`, and for the client's commands.
import {
  BOARD_OPTIONS,
  type BoardOptions,
  choice,
  inRange,
  levelOption,
  rulesOf,
  withBoardOptions,
} from "@tictactoe/shared/options";
import { type Level, playsOn } from "@tictactoe/shared/protocol";
import { type Game, type GameState, RulesEngine } from "@tictactoe/shared/rules";
import { type Command, InvalidArgumentError } from "commander";
import type { Program } from "../computer/program.js";

const PROTOCOLS = ["json", "codingame", "gomocup"] as const;
const MOVE_MS = { min: 1, max: 3_600_000, default: 800 };

const HELP = `
The board's options are for codingame, which plays Ultimate unless told. The other protocols say what the board is.

Examples:
  tictactoe engine --level hard
  tictactoe engine --protocol gomocup --move-ms 5000
  tictactoe engine --protocol codingame --tiebreak boards --move-ms 80`;

interface EngineOptions extends BoardOptions {
  level?: Level;
  protocol: (typeof PROTOCOLS)[number];
  moveMs?: number;
}

/** Loads the computer, for a command that needs openings or a review with no server. A review holds the thread. */
export async function loadComputer() {
  const { openings } = await import("../computer/openings.js");
  const { forEnding, review } = await import("../computer/analysis.js");
  return { openings, review: (game: Game, state: GameState) => forEnding(review(game), state) };
}

/** Adds `engine`. */
export function addEngineCommand(program: Command): void {
  const command = program
    .command("engine")
    .description("be the computer as a program, on stdin and stdout")
    .addOption(levelOption("medium unless given, or hard with --move-ms"))
    .addOption(choice("--protocol <name>", "what it reads and writes", PROTOCOLS).default("json"))
    .option(
      "--move-ms <ms>",
      `the longest that hard thinks about a move; ${MOVE_MS.default} unless given`,
      inRange(MOVE_MS),
    );
  withBoardOptions(command).addHelpText("after", HELP).action(runEngine);
}

async function runEngine(options: EngineOptions): Promise<void> {
  const { protocol, moveMs, level = moveMs ? "hard" : "medium" } = options;
  if (protocol !== "codingame" && BOARD_OPTIONS.some((name) => options[name])) {
    throw new InvalidArgumentError(
      `The board's options go with --protocol codingame. In ${protocol} it is told the board.`,
    );
  }
  const engine = new RulesEngine(rulesOf({ board: new RulesEngine({ variant: "ultimate" }).rules, ...options }));
  if (protocol !== "json" && !playsOn(level, engine.rules)) {
    throw new InvalidArgumentError(`--level ${level} plays on 3x3 only.`);
  }
  const program: Program = {
    level,
    moveMs: moveMs ?? MOVE_MS.default,
    read: await lineReader(),
    write: (line) => process.stdout.write(`${line}\n`),
  };
  if (protocol === "gomocup") return (await import("../computer/gomocup.js")).speakGomocup(program);
  const { speakCodingame, speakJson } = await import("../computer/program.js");
  return protocol === "json" ? speakJson(program) : speakCodingame(program, engine);
}

async function lineReader(): Promise<Program["read"]> {
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  return async () => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.trim()) return line.value.trim();
    }
    return undefined;
  };
}

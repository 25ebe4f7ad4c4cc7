// What `--save` writes, and `replay FILE` reads. A file's name holds the names of those whom it belongs to.

import path from "node:path";
import { BOARD_SIDE, type GameRecord, serverMessageSchema } from "@tictactoe/shared/protocol";
import { type Game, RulesEngine, replay } from "@tictactoe/shared/rules";
import { comparableName, messageOf, plainText, quote } from "@tictactoe/shared/text";
import { InvalidArgumentError } from "commander";
import { prepareFolder, readTextFile, writeTextFile } from "../terminal/files.js";
import type { NamedBot } from "./bot.js";
import type { ProgramHost } from "./program.js";

const MAX_LINES_A_GAME = 20_000;
/** Two names must fit in a file's name, which may have 255 bytes. */
const MAX_NAME_BYTES = 100;

/** What one program says in a game besides its moves, until that is saved. */
export class GameLog {
  /** The part of a program's host that fills it. */
  readonly hooks: Pick<ProgramHost, "onTurn" | "onStderr" | "onMessage"> = {
    onTurn: ({ game, symbol }) => this.add(`--- move ${game.moves.length + 1}, as ${symbol} ---`),
    onStderr: (line) => this.add(line),
    onMessage: (line) => this.add(line),
  };
  readonly #folder: string;
  readonly #name: string;
  readonly #lines: string[] = [];

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#name = name;
  }

  add(line: string): void {
    if (this.#lines.length < MAX_LINES_A_GAME) this.#lines.push(plainText(line.replaceAll("\t", "    ")));
    if (this.#lines.length === MAX_LINES_A_GAME) this.#lines.push("(The rest is left out.)");
  }

  /** Adds a fault, even to a log that is full. */
  addFault(message: string): void {
    this.#lines.push(`Fault: ${plainText(message)}`);
  }

  /** Writes a game that has just ended, and the log beside it. */
  saveWith(game: Omit<GameRecord, "endedAt">): void {
    const { X, O } = game.players;
    const record: GameRecord = { ...game, endedAt: new Date().toISOString() };
    this.#write(recordName(game.id, X.name, O.name), [JSON.stringify(record)]);
    this.saveAs(`game-${inFileName(game.id)}`);
  }

  /** Writes the log to a file whose name starts so, and empties it. */
  saveAs(start: string): void {
    this.#write(`${start}.${inFileName(this.#name)}.log`, this.#lines.splice(0));
  }

  #write(name: string, lines: readonly string[]): void {
    writeTextFile(path.join(this.#folder, name), lines.map((line) => `${line}\n`).join(""));
  }
}

/** The name of the file that holds a game between two names. */
export function recordName(id: string, x: string, o: string): string {
  return `game-${inFileName(id)}.${inFileName(x)}-vs-${inFileName(o)}.json`;
}

/** Makes the folder. Throws if two of the programs would write to the same files. */
export function prepareToSave(folder: string, programs: readonly NamedBot[]): void {
  const owners = new Map<string, string>();
  for (const { name } of programs) {
    const key = comparableName(inFileName(name));
    const twin = owners.get(key);
    if (twin) {
      throw new InvalidArgumentError(
        `${quote(twin)} and ${quote(name)} would have the same name in saved files. Rename one.`,
      );
    }
    owners.set(key, name);
  }
  prepareFolder(folder);
}

/** Dots separate the parts of a file's name, so `*.smith.log` must not find the logs of `j.smith`. */
function inFileName(name: string): string {
  const start = Buffer.from(name).toString("utf8", 0, MAX_NAME_BYTES);
  return start.replace(/[\s\p{Cc}\\/.:*?"<>|\ufffd]/gu, "_");
}

/** The record in a file, and the game that its moves make. */
export async function readSavedGame(file: string): Promise<{ record: GameRecord; game: Game }> {
  const text = await readTextFile(file, "a saved game");
  try {
    const review = serverMessageSchema.safeParse({ type: "review", game: JSON.parse(text), verdicts: [] }).data;
    if (review?.type !== "review") throw new Error("It is not a game's record.");
    const { game: record } = review;
    const { rows, cols } = record.rules;
    if ([rows, cols].some((side) => side < BOARD_SIDE.min || side > BOARD_SIDE.max)) {
      throw new Error(`No game has a board of ${rows} by ${cols}.`);
    }
    const game = replay(new RulesEngine(record.rules), record.moves);
    if (String(game.board.toRows()) !== String(record.board)) throw new Error("Its moves do not lead to its board.");
    return { record, game };
  } catch (error) {
    const why = error instanceof SyntaxError ? "It is not JSON." : messageOf(error);
    throw new Error(`Cannot replay ${file}. ${why} Give one of the .json files that --save writes.`);
  }
}

// The computer as an engine of the Gomocup protocol: five or more in a row, with cells as `x,y`, column first.
import { BOARD_SIDE, VERSION } from "@tictactoe/shared/protocol";
import { Board, RulesEngine } from "@tictactoe/shared/rules";
import { messageOf, quote } from "@tictactoe/shared/text";
import { chooseMove, type Program } from "./program.js";

const IN_A_ROW = 5;
/** A move may take this share of the time that is left for the whole game. */
const SHARE_OF_GAME = 1 / 20;
/** The protocol has no X and O, only these two sides. */
const [OWN, OTHER] = ["X", "O"] as const;

/** Answers commands until `END`, or the end of the input. One that it cannot carry out gets `ERROR`, and changes nothing. */
export async function speakGomocup(program: Program): Promise<void> {
  const session = new Session(program);
  for (let line = await program.read(); line; line = await program.read()) {
    const [word = "", ...rest] = line.split(/\s+/);
    const command = word.toUpperCase();
    if (command === "END") return;
    if (command === "INFO") session.note(rest);
    else program.write(await session.answer(command, rest.join("")).catch((error) => `ERROR ${messageOf(error)}`));
  }
}

/** What the manager has said so far. */
class Session {
  readonly #program: Program;
  readonly #info = new Map<string, number>();
  #position: Board | undefined;

  constructor(program: Program) {
    this.#program = program;
  }

  /** Takes the words after `INFO`. The manager reads no answer to it, so even a setting that will not do is kept. */
  note([key = "", value]: readonly string[]): void {
    if (Number.isFinite(Number(value))) this.#info.set(key.toLowerCase(), Number(value));
  }

  async answer(command: string, argument: string): Promise<string> {
    switch (command) {
      case "ABOUT":
        return `name="tictactoe-rooms ${this.#program.level}", version="${VERSION}"`;
      case "START":
        return this.#start(Number(argument));
      case "RESTART":
        return this.#start(this.#board.rows);
      case "BEGIN":
        return this.#move(this.#board);
      case "TURN":
        return this.#move(withStone(this.#board, argument, OTHER));
      case "BOARD":
        return this.#move(await this.#readBoard());
      default:
        return `UNKNOWN There is no command ${quote(command)}.`;
    }
  }

  get #board(): Board {
    if (!this.#position) throw new Error("Send START first.");
    return this.#position;
  }

  #start(side: number): string {
    if (!Number.isInteger(side) || side < IN_A_ROW || side > BOARD_SIDE.max) {
      throw new Error(`A board's side must be from ${IN_A_ROW} to ${BOARD_SIDE.max}.`);
    }
    this.#position = new Board(side);
    return "OK";
  }

  /** Reads up to `DONE` before it judges any line, so that a bad one gets one answer. */
  async #readBoard(): Promise<Board> {
    const lines: string[] = [];
    for (let line = await this.#program.read(); line?.toUpperCase() !== "DONE"; line = await this.#program.read()) {
      if (!line) throw new Error("The input ended before DONE.");
      lines.push(line.replace(/\s/g, ""));
    }
    return lines.reduce((board, line) => {
      const [, cell, side] = /^(.*),([12])$/.exec(line) ?? [];
      if (!cell) throw new Error(`${quote(line)} is not x,y,1 or x,y,2.`);
      return withStone(board, cell, side === "1" ? OWN : OTHER);
    }, new Board(this.#board.rows));
  }

  #move(board: Board): string {
    const info = this.#info;
    if (info.get("rule")) throw new Error("It plays only rule 0, where five or more in a row win.");
    const gameMs = info.get("timeout_match") === 0 ? Infinity : (info.get("time_left") ?? info.get("timeout_match"));
    const allowedMs = Math.min(info.get("timeout_turn") ?? Infinity, (gameMs ?? Infinity) * SHARE_OF_GAME);
    const engine = new RulesEngine({ rows: board.rows, cols: board.cols, inARow: IN_A_ROW });
    const move = chooseMove(this.#program, { board, turn: OWN, engine }, allowedMs);
    this.#position = board.applyMove(move, OWN);
    return `${move.col},${move.row}`;
  }
}

function withStone(board: Board, text: string, side: typeof OWN | typeof OTHER): Board {
  const [, x, y] = /^(\d+),(\d+)$/.exec(text) ?? [];
  if (!x) throw new Error(`${quote(text)} is not x,y.`);
  const cell = { row: Number(y), col: Number(x) };
  if (!board.isFree(cell)) throw new Error(`${text} is taken, or off the board.`);
  return board.applyMove(cell, side);
}

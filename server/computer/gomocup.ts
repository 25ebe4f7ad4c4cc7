// The computer as an engine of the Gomocup protocol: five or more in a row, with cells as `x,y`, column first.
import { BOARD_SIDE, VERSION } from "@tictactoe/shared/protocol";
import { Board, type Move, RulesEngine } from "@tictactoe/shared/rules";
import { messageOf, quote } from "@tictactoe/shared/text";
import { chooseMove, type Program } from "./program.js";

const IN_A_ROW = 5;
/** A move may take this share of the time that is left for the whole game. */
const SHARE_OF_GAME = 1 / 20;
/** The protocol has no X and O, only these two sides. */
const [OWN, OTHER] = ["X", "O"] as const;

/** Answers commands until `END`, or the end of the input. One that it cannot carry out gets `ERROR`, and changes nothing. */
export async function speakGomocup(program: Program): Promise<void> {
  const info = new Map<string, number>();
  let board: Board | undefined;

  /** Takes the words after `INFO`. The manager reads no answer to it, so even a setting that will not do is kept. */
  const note = ([key = "", value]: readonly string[]): void => {
    if (Number.isFinite(Number(value))) info.set(key.toLowerCase(), Number(value));
  };

  const answer = async (command: string, argument: string): Promise<string> => {
    if (command === "ABOUT") return `name="tictactoe-rooms ${program.level}", version="${VERSION}"`;
    const arranged = boardAfter(command, argument, board);
    if (arranged) {
      board = arranged;
      return "OK";
    }
    let position: Board;
    if (command === "BEGIN") position = started(board);
    else if (command === "TURN") position = withStone(started(board), argument, OTHER);
    else if (command === "BOARD") position = await readBoard(program, board);
    else return `UNKNOWN There is no command ${quote(command)}.`;
    const move = moveOn(position, program, info);
    board = position.applyMove(move, OWN);
    return `${move.col},${move.row}`;
  };

  for (let line = await program.read(); line; line = await program.read()) {
    const [word = "", ...rest] = line.split(/\s+/);
    const command = word.toUpperCase();
    if (command === "END") return;
    if (command === "INFO") note(rest);
    else program.write(await answer(command, rest.join("")).catch((error) => `ERROR ${messageOf(error)}`));
  }
}

function started(board: Board | undefined): Board {
  if (!board) throw new Error("Send START first.");
  return board;
}

/** The board after a command that sets it up, and asks for no move; `undefined` for any other command. */
function boardAfter(command: string, argument: string, board: Board | undefined): Board | undefined {
  switch (command) {
    case "START":
      return emptyBoard(Number(argument), Number(argument));
    case "RECTSTART": {
      const { row, col } = readCell(argument);
      return emptyBoard(row, col);
    }
    case "RESTART":
      return cleared(started(board));
    case "TAKEBACK":
      return withoutStone(started(board), argument);
    default:
      return undefined;
  }
}

function cleared({ rows, cols }: Board): Board {
  return new Board(rows, cols);
}

function emptyBoard(rows: number, cols: number): Board {
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= IN_A_ROW && side <= BOARD_SIDE.max;
  if (isSide(rows) && isSide(cols)) return new Board(rows, cols);
  throw new Error(`A board's side must be from ${IN_A_ROW} to ${BOARD_SIDE.max}.`);
}

/** Reads up to `DONE` before it judges any line, so that a bad one gets one answer. */
async function readBoard(program: Program, current: Board | undefined): Promise<Board> {
  const lines: string[] = [];
  for (let line = await program.read(); line?.toUpperCase() !== "DONE"; line = await program.read()) {
    if (!line) throw new Error("The input ended before DONE.");
    lines.push(line.replace(/\s/g, ""));
  }
  let board = cleared(started(current));
  for (const line of lines) {
    const [, cell, side] = /^(.*),([12])$/.exec(line) ?? [];
    if (!cell) throw new Error(`${quote(line)} is not x,y,1 or x,y,2.`);
    board = withStone(board, cell, side === "1" ? OWN : OTHER);
  }
  return board;
}

/** The program's move, under the settings that `INFO` has given. */
function moveOn(board: Board, program: Program, info: ReadonlyMap<string, number>): Move {
  if (info.get("rule")) throw new Error("It plays only rule 0, where five or more in a row win.");
  const gameMs = info.get("timeout_match") === 0 ? Infinity : (info.get("time_left") ?? info.get("timeout_match"));
  const allowedMs = Math.min(info.get("timeout_turn") ?? Infinity, (gameMs ?? Infinity) * SHARE_OF_GAME);
  const engine = new RulesEngine({ rows: board.rows, cols: board.cols, inARow: IN_A_ROW });
  return chooseMove(program, { board, turn: OWN, engine }, allowedMs);
}

function withStone(board: Board, text: string, side: typeof OWN | typeof OTHER): Board {
  const cell = readCell(text);
  if (!board.isFree(cell)) throw new Error(`${text} is taken, or off the board.`);
  return board.applyMove(cell, side);
}

function withoutStone(board: Board, text: string): Board {
  const { row, col } = readCell(text);
  if (!board.cellAt(row, col)) throw new Error(`There is no stone at ${text}.`);
  return Board.fromRows(board.toRows().map((cells, at) => (at === row ? [...cells].with(col, ".").join("") : cells)));
}

function readCell(text: string): Move {
  const [, x, y] = /^(\d+),(\d+)$/.exec(text) ?? [];
  if (!x) throw new Error(`${quote(text)} is not x,y.`);
  return { row: Number(y), col: Number(x) };
}

// The computer as a program: how it reads its turns and answers them, in the `json` and `codingame` protocols.
import { cellSchema, type Level, levelName, playsOn, rulesSchema, symbolSchema } from "@tictactoe/shared/protocol";
import { Board, Game, type Move, RulesEngine, toMove } from "@tictactoe/shared/rules";
import { parseJson, quote } from "@tictactoe/shared/text";
import * as z from "zod";
import { levelMove, type Position } from "./computer-player.js";
import { bestMove } from "./search.js";
import { isSolvable, solve } from "./solver.js";
import { looksAhead } from "./strategies.js";

/** Of the time that a referee allows, this share and this many ms are kept for the answer to arrive. */
const SPARE = { share: 0.2, ms: 10 };

/** What a protocol works with. */
export interface Program {
  readonly level: Level;
  /** The longest that `hard` searches for a move. */
  readonly moveMs: number;
  /** The next line that is not blank, trimmed; nothing once the input has ended. */
  read(): Promise<string | undefined>;
  write(line: string): void;
}

/** The program's move, within any time that the referee allows. It holds the thread while it searches. */
export function chooseMove({ level, moveMs }: Program, position: Position, allowedMs = Infinity): Move {
  const { board, turn, engine } = position;
  if (!playsOn(level, board)) throw new Error(`--level ${level} plays on 3x3 only.`);
  if (!turn || !engine.hasValidMove(board)) throw new Error("The board is full, so there is no move to make.");
  // A first move has more time than the others, so it solves every position that a later game could need.
  if (isSolvable(engine) && looksAhead(level)) solve(engine.emptyBoard, "X", engine);
  if (isSolvable(engine) || levelName(level) !== "hard") return levelMove(position, level);
  // A late move loses the game, so here `hard` has no least amount of work.
  const endsAt = performance.now() + Math.min(moveMs, allowedMs * (1 - SPARE.share) - SPARE.ms);
  const limit = { work: 0, isUp: () => performance.now() >= endsAt, seed: Math.random() };
  return bestMove(board, turn, engine, limit, true).move;
}

const turnSchema = z.object({
  board: z.array(z.string()),
  moves: z.array(cellSchema),
  symbol: symbolSchema,
  rules: rulesSchema,
  timeLeftMs: z.number().nullish(),
});

/** Answers each line of JSON with a move, until the input ends. Rejects at a line that is not a turn. */
export async function speakJson(program: Program): Promise<void> {
  for (let line = await program.read(); line; line = await program.read()) {
    const { board: rows, moves, symbol, rules, timeLeftMs } = readTurn(line);
    const last = moves.at(-1);
    const [engine, board] = [new RulesEngine(rules), Board.fromRows(rows, last && toMove(last))];
    if (board.rows !== engine.rules.rows || board.cols !== engine.rules.cols) {
      throw new Error(`The turn's "board" is ${board.rows}x${board.cols}, which is not the size in its "rules".`);
    }
    const { row, col } = chooseMove(program, { board, turn: symbol, engine }, timeLeftMs ?? undefined);
    program.write(JSON.stringify({ row, col }));
  }
}

function readTurn(line: string): z.output<typeof turnSchema> {
  const value = parseJson(line);
  if (value === undefined) throw new Error(`${quote(line)} is not JSON. For another protocol, give --protocol.`);
  const { data, error } = turnSchema.safeParse(value);
  if (data) return data;
  throw new Error(`${quote(line)} is not a turn: it needs a valid "${error.issues[0]?.path.join(".") || "board"}".`);
}

/** Plays one side of a game, until the input ends. Rejects if the valid moves show that it has another game in mind. */
export async function speakCodingame(program: Program, engine: RulesEngine): Promise<void> {
  const start = Game.start(undefined, undefined, engine);
  let game = start;
  for (let line = await program.read(); line; line = await program.read()) {
    const last = readCell(line);
    const count = await program.read();
    if (!count || !/^\d+$/.test(count)) throw new Error(`${quote(count ?? "")} is not a count of valid moves.`);
    const valid: Move[] = [];
    while (valid.length < Number(count)) valid.push(readCell((await program.read()) ?? ""));

    const isFirst = last.row < 0;
    if (!isFirst && (game.isOver || !engine.isValidMove(game.board, last))) throw otherGame(engine);
    game = isFirst ? start : game.play(last);
    const own = new Set(game.validMoves().map(cellText));
    if (game.isOver || own.size !== valid.length || !valid.every((move) => own.has(cellText(move))))
      throw otherGame(engine);
    const move = chooseMove(program, game);
    game = game.play(move);
    program.write(cellText(move));
  }
}

function readCell(line: string): Move {
  const [, row, col] = /^(-?\d+)\s+(-?\d+)$/.exec(line) ?? [];
  if (!row) throw new Error(`${quote(line)} is not a row and a column, as the codingame protocol has them.`);
  return { row: Number(row), col: Number(col) };
}

function cellText({ row, col }: Move): string {
  return `${row} ${col}`;
}

function otherGame({ variant }: RulesEngine): Error {
  return new Error(
    `These moves do not fit a game of ${variant.title} from its start. Give the game's --board, and play with no opening.`,
  );
}

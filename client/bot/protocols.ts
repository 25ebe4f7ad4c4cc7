// The ways of asking a program for a move, and of reading its answer.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  IllegalMoveException,
  type Move,
  MoveNotationError,
  type PlayerSymbol,
  parseMove,
  type Rules,
  RulesEngine,
  symbolAtPly,
  variantOf,
} from "@tictactoe/shared/rules";
import { parseJson, quote } from "@tictactoe/shared/text";
import * as z from "zod";
import { boardOf, forcedBoard } from "../view-models/game.js";
import { BotFault } from "./bot.js";

/** A position in which a program is to move. */
export interface Turn {
  readonly game: GameSnapshot;
  readonly rules: Rules;
  readonly symbol: PlayerSymbol;
}

/** What a protocol talks to the running program through, for one turn. */
export interface Channel {
  /** Whether the program has yet to make its first move, in any game. */
  isFresh(): boolean;
  /** Whether it has yet to move in this game. */
  readonly isNewGame: boolean;
  /** Whether it knows every move of this game, but for the opponent's last. */
  readonly isUpToDate: boolean;
  /** The time that it has left to think about this move. */
  msLeft(): number;
  send(...lines: string[]): void;
  /** Its next line. Rejects with `BotFault` if none comes in time. */
  read(): Promise<string>;
  /**
   * Sends a line that it need not know, as a game begins, and allows it time to start. Gives its answer, if one comes
   * in half of that time. A program that has once been silent is not asked again.
   */
  offer(line: string): Promise<string | undefined>;
  /** Lets it end, and starts it afresh. */
  restart(): Promise<void>;
  /** Tells the person who runs it something that is not a fault. */
  notify(message: string): void;
}

/** One way of speaking to a program. */
export interface Protocol {
  /** Whether the lines that a program reads end in CRLF on Windows. All others end in LF. */
  readonly endsLinesAsPlatform?: boolean;
  /** Whether a program plays one game, and is then killed. */
  readonly isOneGame?: boolean;
  /** The line that tells a program to end. */
  readonly lastLine?: string;
  /** Lines that a program may print at any time, and that are no answer. */
  readonly ignored?: RegExp;
  /** What an answer looks like, for a message about a bad one. */
  readonly example: string;
  /** Asks for a move, and returns the answer. */
  ask(channel: Channel, turn: Turn): Promise<string>;
  /** The cell that an answer names. Throws `MoveNotationError` if it names none. */
  readMove(answer: string, turn: Turn): Move;
  /** A sentence on how to name a legal cell, for a program whose answer was not one. */
  adviceOn(answer: string, turn: Turn): string;
}

/** The legal moves in reading order, each as `[row, col]`. */
function validMovesOf({ game, rules }: Turn): [number, number][] {
  return new RulesEngine(rules).validMoves(boardOf(game)).map(({ row, col }) => [row, col]);
}

const wholeNumber = z.number().refine(Number.isInteger);
const jsonMoveSchema = z.object({ row: wholeNumber, col: wholeNumber });

/** Each turn is one line of JSON that holds the whole game. Only Ultimate has `boards` and `target`. */
export const json: Protocol = {
  example: '{"row":0,"col":2}',

  ask(channel, turn) {
    const { game, symbol, rules } = turn;
    const { board, moves, boards, target } = game;
    const position = { board, moves, symbol, rules, validMoves: validMovesOf(turn), boards, target };
    channel.send(JSON.stringify({ ...position, game: game.id, timeLeftMs: Math.max(0, Math.floor(channel.msLeft())) }));
    return channel.read();
  },

  readMove(answer, { game, rules }) {
    if (answer.startsWith("{")) return readJson(answer);
    // The protocol's own pairs count from 0 and typed ones from 1, so guessing could play the wrong cell.
    if (answer.startsWith("[")) throw new MoveNotationError(answer, "is a list");
    return parseMove(answer, rules, forcedBoard(game));
  },

  adviceOn(answer, { rules }) {
    const counting = answer.startsWith("{")
      ? 'in JSON "row" and "col" count from 0'
      : 'an answer like this one counts from 1. To count from 0, print JSON: {"row":0,"col":2}';
    const where = variantOf(rules).allowsAnyFreeCell ? 'Free cells are "."' : 'The legal moves are in "validMoves"';
    return `${where}, and ${counting}.`;
  },
};

function readJson(answer: string): Move {
  const value = parseJson(answer);
  if (!value) throw new MoveNotationError(answer, "is not JSON, which needs double quotes (in Python, use json.dumps)");
  const move = jsonMoveSchema.safeParse(value).data;
  if (move) return move;
  throw new MoveNotationError(answer, 'lacks a whole number for "row" or "col"');
}

const OUT_OF_DATE =
  "The codingame protocol cannot bring a program up to date in mid-game. It plays on afresh, told only the last move and the valid ones.";

/** The protocol of CodinGame's tic-tac-toe contest: the last move and the valid ones, as whole numbers. */
export const codingame: Protocol = {
  isOneGame: true,
  example: "0 2",

  async ask(channel, turn) {
    if (!channel.isUpToDate) {
      channel.notify(OUT_OF_DATE);
      if (!channel.isFresh()) await channel.restart();
    }
    const [last = [-1, -1], valid] = [turn.game.moves.at(-1), validMovesOf(turn)];
    channel.send(last.join(" "), String(valid.length), ...valid.map((cell) => cell.join(" ")));
    return channel.read();
  },

  readMove(answer) {
    const [, row, col] = /^(-?\d{1,9})\s+(-?\d{1,9})(?:\s|$)/.exec(answer) ?? [];
    if (!row) throw new MoveNotationError(answer, "is not a row and a column, with a space between them");
    return { row: Number(row), col: Number(col) };
  },

  adviceOn: () => "Answer with one of the valid moves that it reads: the row and then the column, counting from 0.",
};

const OK = /^OK\b/i;
/** `time_left` for a game that has no limit as a whole. */
const UNLIMITED_MS = 2 ** 31 - 1;
/** Engines think for all the time that they are told of, so some is kept back for the answer to arrive. */
const SHARE_OF_TIME = 0.9;

/** The protocol of the Gomocup five-in-a-row tournament. Its cells are `x,y`: column first. */
export const gomocup: Protocol = {
  endsLinesAsPlatform: true,
  lastLine: "END",
  ignored: /^(?:MESSAGE|DEBUG)\b/i,
  example: "7,6",

  async ask(channel, turn) {
    const keptMs = turn.game.timeLeftMs?.[turn.symbol];
    if (channel.isNewGame) await startGame(channel, turn.rules.rows, keptMs);
    const ms = Math.max(0, Math.floor(channel.msLeft() * SHARE_OF_TIME));
    const gameMs = keptMs === undefined ? UNLIMITED_MS : Math.floor(keptMs * SHARE_OF_TIME);
    channel.send(`INFO timeout_turn ${ms}`, `INFO time_left ${gameMs}`, ...requestFor(turn, channel.isUpToDate));
    const answer = await channel.read();
    const [, suggested] = /^SUGGEST\s+(.+)/i.exec(answer) ?? [];
    if (!suggested) return answer;
    channel.send(`PLAY ${suggested}`);
    return channel.read();
  },

  readMove(answer) {
    const [, x, y] = /^(-?\d{1,9})\s*,\s*(-?\d{1,9})$/.exec(answer) ?? [];
    if (!x) throw new MoveNotationError(answer, "is not a column and a row, with a comma between them");
    return { row: Number(y), col: Number(x) };
  },

  adviceOn: () => "A cell is x,y: the column and then the row, counting from 0.",
};

async function startGame(channel: Channel, side: number, gameMs = 0): Promise<void> {
  if (!channel.isFresh() && !OK.test((await channel.offer("RESTART")) ?? "")) await channel.restart();
  if (channel.isFresh()) {
    channel.send(`START ${side}`);
    const answer = await channel.read();
    if (!OK.test(answer)) {
      const message = `The bot answered ${quote(answer)} to START ${side}, and not OK. It may need another --board.`;
      throw new BotFault("bad_answer", message, answer);
    }
  }
  channel.send("INFO rule 0", `INFO timeout_match ${gameMs}`);
}

function requestFor({ game, symbol }: Turn, isUpToDate: boolean): string[] {
  const cells = game.moves.map(([row, col]) => `${col},${row}`);
  if (isUpToDate) return [cells.length === 0 ? "BEGIN" : `TURN ${cells.at(-1)}`];
  return ["BOARD", ...cells.map((cell, ply) => `${cell},${symbolAtPly(ply) === symbol ? 1 : 2}`), "DONE"];
}

/** The legal move in a program's answer, or else its fault. */
export function readAnswer(answer: string, turn: Turn, protocol: Protocol): Move | BotFault {
  const { game, rules } = turn;
  try {
    const move = protocol.readMove(answer, turn);
    new RulesEngine(rules).validateMove(boardOf(game), move);
    return move;
  } catch (error) {
    if (error instanceof MoveNotationError) {
      return new BotFault("bad_answer", `The bot's answer ${error.message} ${formOf(protocol)}`, answer);
    }
    if (!(error instanceof IllegalMoveException)) throw error;
    const what = `The bot answered ${quote(answer)} on the board ${JSON.stringify(game.board)}.`;
    return new BotFault("illegal_move", `${what} ${error.message} ${protocol.adviceOn(answer, turn)}`, answer);
  }
}

/** The fault of a program that printed a second line for one turn. */
export function twoLines(first: string, second: string, protocol: Protocol): BotFault {
  const message = `The bot printed two lines in one turn: ${quote(first)} and ${quote(second)}. ${formOf(protocol)}`;
  return new BotFault("bad_answer", message, first, second);
}

function formOf({ example }: Protocol): string {
  return `Print one line a turn, such as ${example}, and send anything else to stderr.`;
}

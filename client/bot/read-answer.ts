import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  IllegalMoveException,
  type Move,
  MoveNotationError,
  parseMove,
  type Rules,
  RulesEngine,
} from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import * as z from "zod";
import { boardOf } from "../game/board.js";
import { forcedBoard } from "../game/ultimate.js";
import { BotFault } from "./program.js";

const FORM = 'Print one line a turn, such as {"row":0,"col":2}, and send anything else to stderr.';
const wholeNumber = z.number().refine(Number.isInteger);
const jsonMoveSchema = z.object({ row: wholeNumber, col: wholeNumber });

/** The move in a bot's answer. Throws `BotFault` unless it is legal. */
export function readAnswer(answer: string, game: GameSnapshot, rules: Rules): Move {
  try {
    const move = answer.startsWith("{") ? readJson(answer) : readTyped(answer, game, rules);
    new RulesEngine(rules).validateMove(boardOf(game), move);
    return move;
  } catch (error) {
    if (error instanceof MoveNotationError) throw new BotFault(`The bot's answer ${error.message} ${FORM}`);
    if (!(error instanceof IllegalMoveException)) throw error;
    const counting = answer.startsWith("{")
      ? 'in JSON "row" and "col" count from 0'
      : 'an answer like this one counts from 1. To count from 0, print JSON: {"row":0,"col":2}';
    const legal = rules.variant ? 'The legal moves are in "validMoves"' : 'Free cells are "."';
    throw new BotFault(
      `The bot answered ${quote(answer)} on the board ${JSON.stringify(game.board)}. ${error.message} ${legal}, and ${counting}.`,
    );
  }
}

function readTyped(answer: string, game: GameSnapshot, rules: Rules): Move {
  // The protocol's own pairs count from 0 and typed ones from 1, so guessing could play the wrong cell.
  if (answer.startsWith("[")) throw new MoveNotationError(answer, "is a list");
  return parseMove(answer, rules, forcedBoard(game));
}

function readJson(answer: string): Move {
  let json: unknown;
  try {
    json = JSON.parse(answer);
  } catch {
    throw new MoveNotationError(answer, "is not JSON, which needs double quotes (in Python, use json.dumps)");
  }
  const move = jsonMoveSchema.safeParse(json).data;
  if (move) return move;
  throw new MoveNotationError(answer, 'lacks a whole number for "row" or "col"');
}

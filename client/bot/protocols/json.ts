import { type Move, MoveNotationError, parseMove, variantOf } from "@tictactoe/shared/rules";
import * as z from "zod";
import { forcedBoard } from "../../view-models/game.js";
import { type Protocol, validMovesOf } from "./protocol.js";

const wholeNumber = z.number().refine(Number.isInteger);
const jsonMoveSchema = z.object({ row: wholeNumber, col: wholeNumber });

/** Each turn is one line of JSON that holds the whole game. Only Ultimate has `boards` and `target`. */
export const json: Protocol = {
  lineEnding: "\n",
  example: '{"row":0,"col":2}',

  ask(channel, turn) {
    const { game, symbol, rules } = turn;
    const { board, moves, boards, target } = game;
    channel.send(JSON.stringify({ board, moves, symbol, rules, validMoves: validMovesOf(turn), boards, target }));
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
  let value: unknown;
  try {
    value = JSON.parse(answer);
  } catch {
    throw new MoveNotationError(answer, "is not JSON, which needs double quotes (in Python, use json.dumps)");
  }
  const move = jsonMoveSchema.safeParse(value).data;
  if (move) return move;
  throw new MoveNotationError(answer, 'lacks a whole number for "row" or "col"');
}

import { IllegalMoveException, type Move, MoveNotationError, RulesEngine } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { boardOf } from "../view-models/game.js";
import { BotFault } from "./fault.js";
import type { Protocol, Turn } from "./protocols/protocol.js";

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

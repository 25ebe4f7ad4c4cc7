import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, type Rules, RulesEngine } from "@tictactoe/shared/rules";
import { boardOf } from "../game/board.js";

/** The line of JSON that asks a bot for its move. Only Ultimate has `boards` and `target`. */
export function turnLine(game: GameSnapshot, symbol: PlayerSymbol, rules: Rules): string {
  const { board, moves, boards, target } = game;
  const validMoves = new RulesEngine(rules).validMoves(boardOf(game)).map(({ row, col }) => [row, col]);
  return JSON.stringify({ board, moves, symbol, rules, validMoves, boards, target });
}

export { Board, type Cell, type Size } from "./board.js";
export { Game } from "./game.js";
export { GameState } from "./game-state.js";
export { IllegalMoveException } from "./illegal-move-exception.js";
export type { Move } from "./move.js";
export { columnLabel, describeMove, formatMove } from "./move.js";
export { MoveNotationError, parseMove } from "./notation.js";
export { opposite, Player, type PlayerSymbol, SYMBOLS, symbolAtPly } from "./player.js";
export { DIRECTIONS, type Rules, RulesEngine } from "./rules-engine.js";

export { Board, type Cell, isThreeByThree, type Size } from "./board.js";
export { Game } from "./game.js";
export { GameState } from "./game-state.js";
export { IllegalMoveException } from "./illegal-move-exception.js";
export type { Move } from "./move.js";
export { columnLabel, describeMove, formatMove, isSameCell } from "./move.js";
export { MoveNotationError, parseMove } from "./notation.js";
export { type Pair, replay, toMove, toPair } from "./pairs.js";
export { opposite, Player, type PlayerSymbol, SYMBOLS, symbolAtPly } from "./player.js";
export { type Rules, RulesEngine, rulesKey, VARIANTS, type Variant } from "./rules-engine.js";
export { DIRECTIONS } from "./standard.js";
export {
  cellIn,
  cellRangeOf,
  describeSmallBoard,
  placeOf,
  smallBoardOf,
  smallBoards,
  THREE,
  targetOf,
} from "./ultimate.js";

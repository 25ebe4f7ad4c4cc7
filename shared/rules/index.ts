export { Board, type Cell, isThreeByThree, type Size } from "./board.js";
export { Game, replay } from "./game.js";
export { type Ending, GameState } from "./game-state.js";
export {
  columnLabel,
  describeMove,
  formatMove,
  IllegalMoveException,
  isSameCell,
  type Move,
  type Pair,
  toMove,
  toPair,
} from "./move.js";
export { MoveNotationError, parseMove } from "./notation.js";
export { opposite, Player, type PlayerSymbol, SYMBOLS, symbolAtPly } from "./player.js";
export { isDefaultGame, type Rules, RulesEngine, rulesKey, VARIANTS, type Variant, variantOf } from "./rules-engine.js";
export { type Details, DIRECTIONS } from "./standard.js";
export {
  cellIn,
  cellRangeOf,
  describeSmallBoard,
  placeOf,
  smallBoardOf,
  smallBoards,
  THREE,
  TIEBREAKS,
  type Tiebreak,
  targetOf,
} from "./ultimate.js";

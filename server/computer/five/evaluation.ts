// What a cell is worth, from the classes of its four lines. `bench/strength/fit-weights.js` fits the weights.
import { CLOSED_FOUR, CLOSED_ONE, CLOSED_TWO, CODES, classesIn, OPEN_FOUR, threatOf } from "./patterns.js";
import { WEIGHTS } from "./weights.js";

/** A lead of this many points multiplies the odds of winning by e. */
export const POINTS_PER_LOGIT = 200;

/** Values are in sixteenths of a point, since hundreds of them are added up. */
export const VALUE_BITS = 4;

/** The classes from a closed one to a closed four each have a weight. So does each pair, from closed twos up. */
const SINGLES = CLOSED_FOUR - CLOSED_ONE + 1;
const PAIRED = CLOSED_FOUR - CLOSED_TWO + 1;

/** How many weights each list has. */
export const FEATURES = SINGLES + (PAIRED * (PAIRED + 1)) / 2;

/** It puts a move that makes or stops an open four before all others. */
const URGENT = 2000;

/** The weights that a code adds up: one for each of its lines, and one for the two strongest together. */
export function featuresOf(code: number): number[] {
  const classes = classesIn(code);
  const features = classes.filter((each) => each >= CLOSED_ONE).map((each) => Math.min(each, CLOSED_FOUR) - CLOSED_ONE);
  const [first = 0, second = 0] = classes.map((each) => Math.min(each, CLOSED_FOUR) - CLOSED_TWO);
  return second < 0 ? features : [...features, SINGLES + (first * (first + 1)) / 2 + second];
}

/** Tables by code. "Own" is for a code of the side to move, and "other" for one of its opponent's. */
export interface CellTables {
  readonly threat: Uint8Array;
  /** What the cell adds to that side's score. */
  readonly ownValue: Int16Array;
  readonly otherValue: Int16Array;
  /** What it adds to the priority of playing there. */
  readonly ownPriority: Int16Array;
  readonly otherPriority: Int16Array;
}

let tables: CellTables | undefined;

/** They are built when first needed, so that they cost a launch nothing. */
export function cellTables(): CellTables {
  if (tables) return tables;
  const [ownValue, otherValue] = [new Int16Array(CODES), new Int16Array(CODES)];
  const [ownPriority, otherPriority] = [new Int16Array(CODES), new Int16Array(CODES)];
  const threat = new Uint8Array(CODES);
  for (let code = 0; code < CODES; code++) {
    const classes = classesIn(code);
    const features = featuresOf(code);
    // Lines that are far from complete have no weights, and count by how full they are.
    const distant = classes.reduce((sum, each) => sum + (each < CLOSED_ONE ? each : 0), 0);
    const total = (weights: readonly number[]): number =>
      features.reduce((sum, at) => sum + (weights[at] ?? 0), distant);
    const urgency = URGENT * Math.max(0, classes[0] - OPEN_FOUR + 1);
    threat[code] = threatOf(code);
    ownValue[code] = total(WEIGHTS.ownValue);
    otherValue[code] = total(WEIGHTS.otherValue);
    ownPriority[code] = total(WEIGHTS.ownPriority) + 2 * urgency;
    otherPriority[code] = total(WEIGHTS.otherPriority) + urgency;
  }
  tables = { threat, ownValue, otherValue, ownPriority, otherPriority };
  return tables;
}

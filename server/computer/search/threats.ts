// Forcing play. A four must be answered, so these searches are narrow and can go deep.
import { type Cell, opponentOf, type Position, type Side } from "./position.js";

/** Finds wins by continuous fours, and remembers where there are none. */
export class FourSearch {
  readonly #position: Position;
  /** For each position's key, the most moves in which it is known not to be won. */
  readonly #failures = new Map<number, number>();

  constructor(position: Position) {
    this.#position = position;
  }

  /** The first move of a win in at most `moves` of the mover's own, each of them a four but the last. */
  find(moves: number, mustStop: () => boolean): Cell | undefined {
    const position = this.#position;
    const side = position.turn;
    const [win] = position.winningCells(side);
    if (win || moves < 2) return win;
    const blocks = position.winningCells(opponentOf(side));
    const fours = position.fourCells(side).filter((four) => blocks.every((block) => block === four));
    if (fours.length === 0 || (this.#failures.get(position.key) ?? 0) >= moves) return undefined;
    const double = fours.find((four) => isDouble(position, four, side));
    if (double || moves < 3) return double;

    for (const four of fours) {
      const [reply] = position.threatsAfter(four, side);
      if (!reply || mustStop()) return undefined;
      position.play(four);
      position.play(reply);
      const next = this.find(moves - 1, mustStop);
      position.takeBack(reply);
      position.takeBack(four);
      if (next) return four;
    }
    if (!mustStop()) this.#failures.set(position.key, moves);
    return undefined;
  }
}

/** Whether a four threatens two cells at once, which cannot both be blocked. */
export function isDouble(position: Position, four: Cell, side: Side): boolean {
  return four.fours[side] > 1 && position.threatsAfter(four, side).length > 1;
}

/** If the other side is about to play a double four, the only cells that could spoil every one. */
export function defences(position: Position): Cell[] | undefined {
  const opponent = opponentOf(position.turn);
  let common: Cell[] | undefined;
  for (const four of position.fourCells(opponent)) {
    if (!isDouble(position, four, opponent)) continue;
    const defending = [four, ...position.threatsAfter(four, opponent)];
    common = common?.filter((cell) => defending.includes(cell)) ?? defending;
  }
  return common;
}

import { describeMove, type Move } from "./move.js";

/** Thrown for a move that the rules refuse. Its message is fit to show to the player. */
export class IllegalMoveException extends Error {
  override readonly name = "IllegalMoveException";

  /** `why` finishes the sentence "Row 2, column 3 …". */
  constructor(
    readonly move: Move,
    why: string,
  ) {
    super(`${describeMove(move)} ${why}.`);
  }
}

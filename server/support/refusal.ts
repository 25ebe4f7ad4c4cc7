import type { ErrorCode } from "@tictactoe/shared/protocol";
import { IllegalMoveException } from "@tictactoe/shared/rules";

/** A request that cannot be granted. The sender gets the code, and a sentence that says what to do next. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    // A refusal is an answer, not a fault. Capturing a stack for each would be most of the cost of a flood of bad requests.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** A `catch` handler that turns these refusals into `undefined`, and rethrows anything else. */
export function allowing(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refusal && codes.includes(error.code)) return undefined;
    throw error;
  };
}

/** The refusal `illegal_move` for an error from the rules. Any other error is returned as it is. */
export function asMoveRefusal(error: unknown): unknown {
  return error instanceof IllegalMoveException ? new Refusal("illegal_move", error.message) : error;
}

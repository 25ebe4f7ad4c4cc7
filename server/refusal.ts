import type { ErrorCode } from "@tictactoe/shared/protocol";

/** A request that cannot be granted. The sender gets the code, and a sentence that says what to do next. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    // A refusal is an answer, not a fault. Its stack would be most of what a flood costs.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** A `catch` handler that lets these refusals pass, and nothing else. */
export function allowing(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refusal && codes.includes(error.code)) return undefined;
    throw error;
  };
}

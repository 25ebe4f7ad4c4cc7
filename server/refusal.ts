import type { ErrorCode } from "@tictactoe/shared/protocol";

/** A request that cannot be granted. The sender gets the code, and a sentence that says what to do next. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

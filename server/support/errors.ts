import type { ErrorCode } from "@tictactoe/shared/protocol";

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

/** The server could not start. The message is one line that names the cause and the remedy. */
export class StartupError extends Error {
  override readonly name = "StartupError";

  /** `code` is `EADDRINUSE` when the port is taken, and `EBUSY` when the store is. */
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** Rewords advice about `serve`'s flags for a caller that has none. `names` gives what it calls each flag. */
export function withoutFlags(error: unknown, names: Readonly<Record<string, string>>): unknown {
  if (!(error instanceof StartupError)) return error;
  const message = error.message.replace(/(?<=^| )(--[a-z-]+)( or TICTACTOE_HOME)?/g, (all, flag) => names[flag] ?? all);
  return new StartupError(message, error.code);
}

/** The store did not answer, or could not write. A write may have taken effect all the same. */
export class StoreFailure extends Error {}

/** The refusal of a stored value that a later version wrote. It is left as it is. */
export class NewerValue extends Refusal {
  constructor(what: string) {
    super("not_allowed", `The ${what} was saved by a newer version of tictactoe-rooms. This server must be upgraded.`);
  }
}

/** A `catch` handler for lists, which leave out what a later version wrote. */
export function unlessNewer(error: unknown): undefined {
  if (error instanceof NewerValue) return undefined;
  throw error;
}

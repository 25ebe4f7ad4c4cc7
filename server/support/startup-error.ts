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

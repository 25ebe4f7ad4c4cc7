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

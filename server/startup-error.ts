/** The server could not start. The message is one line that names the cause and the remedy. */
export class StartupError extends Error {
  override readonly name = "StartupError";

  /** `code` is the system's, such as `EADDRINUSE`, when the port was the trouble. */
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

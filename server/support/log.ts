type LogMethod = (fields: object, message: string) => void;

/** Where the server writes its log. A `pino` logger fits. */
export interface Log {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

const ignore: LogMethod = () => {};

/** A log that keeps nothing. */
export const SILENT: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

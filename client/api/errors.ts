import type { ErrorCode } from "@tictactoe/shared/protocol";

/** The server refused a request. The message is the server's, so make it safe before showing it. */
export class RequestError extends Error {
  override readonly name = "RequestError";

  constructor(
    /** One of the protocol's codes, or one that a newer server has added. */
    readonly code: ErrorCode | (string & {}),
    message: string,
    readonly retryAfterMs?: number,
    /** Set when it is `unavailable` because of its store, and not because it is full. */
    readonly storeDown?: boolean,
  ) {
    super(message);
  }
}

/** There is no connection: it could not be made, it was lost, or the client was closed. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";

  /** `code` is the system's, such as `ECONNREFUSED`, when there is one. */
  constructor(
    message: string,
    readonly code?: string,
    /** How long a server that turned the connection away asked it to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The address answered with a redirect. It is not followed, since the token would go with it. */
export class RedirectError extends ConnectionError {
  constructor(
    message: string,
    /** Where it points, as a WebSocket URL. */
    readonly redirectUrl: string,
  ) {
    super(message);
  }
}

/** The advice for a failure to connect whose cause is not known. */
export const CHECK_ADDRESS = "Check the address, and that a tictactoe server is there.";

/** The error for a socket that got no answer. */
export function cannotConnect(
  target: string,
  cause: string,
  advice: string = CHECK_ADDRESS,
  code?: string,
): ConnectionError {
  return new ConnectionError(`Cannot connect to ${target} (${cause}). ${advice}`, code);
}

/** Why a client has stopped waiting for a server. */
export function noAnswer(url: string, ms: number, isStoreDown = false): string {
  const cause = isStoreDown ? ", since its store is down" : "";
  return `${url} has not answered in ${ms / 1000} s${cause}. Try again later.`;
}

/** Whether an error is the server's refusal, with this code. */
export function isRefusal(error: unknown, code: ErrorCode): error is RequestError {
  return error instanceof RequestError && error.code === code;
}

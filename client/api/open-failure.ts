import { ConnectionError } from "./errors.js";
import type { OpenFailure } from "./socket.js";

const CHECK_ADDRESS = "Check the address, and that a tictactoe server is there.";
const ADVICE_BY_STATUS = new Map([
  [429, "Your address has too many connections to it. Close one."],
  [503, "It is full, or not ready. Try again shortly."],
]);

/** The error for a socket that could not be opened: what happened, and what to try. */
export function openFailureError(url: string, failure: OpenFailure): ConnectionError {
  if (failure.kind === "http") {
    const { status, retryAfterMs } = failure;
    const advice = ADVICE_BY_STATUS.get(status) ?? CHECK_ADDRESS;
    return new ConnectionError(`${url} refused the connection (HTTP ${status}). ${advice}`, undefined, retryAfterMs);
  }
  const { code, detail } = failure;
  if (code === "ECONNREFUSED") {
    const advice = "Check the address, or start a server there with: tictactoe serve";
    return new ConnectionError(`Nothing is listening at ${url}. ${advice}`, code);
  }
  const cause = code === "ENOTFOUND" || code === "EAI_AGAIN" ? "no such host" : (code ?? detail);
  return new ConnectionError(`Cannot connect to ${url} (${cause}). ${CHECK_ADDRESS}`, code);
}

// What the command line adds to a failed connection's message: the options and commands that would help.
import { type ConnectionError, RedirectError } from "../api/errors.js";
import type { Environment } from "./environment.js";
import { shellCommand, shellOf } from "./shell.js";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/** A connection that was tried, and failed. */
interface FailedAttempt {
  readonly url: string;
  readonly error: ConnectionError;
  readonly usedProxy: boolean;
  /** Whether the player would be the same at another URL. */
  isSamePlayerAt(url: string): boolean;
}

/** The error's message, with a pointer to `moved` or to `--proxy` where one applies. */
export function explainFailure(attempt: FailedAttempt, environment: Environment): string {
  const { url, error, usedProxy } = attempt;
  if (error instanceof RedirectError) {
    if (attempt.isSamePlayerAt(error.redirectUrl)) return error.message;
    const moved = shellCommand(environment, ["moved", url, error.redirectUrl]);
    return `${error.message} You are another player there. If its host confirms the move, stay who you are with: ${moved}`;
  }
  const { system } = environment;
  const variable = PROXY_VARIABLES.find((name) => system.env[name]);
  if (usedProxy || !variable) return error.message;
  // The variable's value may hold a password, so it is not printed.
  const option =
    shellOf(system) === "posix"
      ? `--proxy "$${variable}"`
      : `--proxy $env:${variable} in PowerShell, or --proxy "%${variable}%" in cmd`;
  return `${error.message} (${variable} is set, but this connection was direct. To use that proxy, add ${option})`;
}

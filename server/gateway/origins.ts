import type { IncomingMessage } from "node:http";
import { quote } from "@tictactoe/shared/text";
import { StartupError } from "../startup-error.js";

/**
 * Makes the check that keeps other sites' pages from connecting through their visitors' browsers.
 * Throws `StartupError` for an entry that is no origin.
 */
export function originCheck(allowOrigin: readonly string[]): (request: IncomingMessage) => boolean {
  const allowed = new Set(allowOrigin.map(readOrigin));
  return ({ headers: { origin, host } }) => {
    if (origin === undefined || allowed.has("*") || allowed.has(origin)) return true;
    return URL.canParse(origin) && new URL(origin).host === host?.toLowerCase();
  };
}

function readOrigin(text: string): string {
  if (text === "*") return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new StartupError(`--allow-origin takes origins such as https://example.org, or *; not ${quote(text)}.`);
}

import os from "node:os";
import path from "node:path";
import { StartupError } from "./startup-error.js";

/** What a shell would have dealt with. Taken as part of a name, each would make a new, empty file in an odd place. */
const SHELL_SYNTAX = [
  [/^["'`“”‘’]|["`“”]$/, "has a quotation mark at one end. Leave the quotes out"],
  [/\s#(\s|$)|\s#[^/\\.]*$/, "has a # comment after it. Put the comment on a line of its own"],
  [/^\$\w|\$[{(]|\/\$[A-Z_]+(\/|$)|^%\w+%/, "holds a variable that nothing has expanded. Write the path in full"],
  [/^~[^/\\]+[/\\]/, "starts with another user's ~. Write the path in full"],
  [/\p{Cc}/u, "holds a control character. Type it again"],
] as const;

/** Reads a path that may not have been through a shell, and expands `~`. Throws `StartupError`, naming `subject`. */
export function parsePath(text: string, subject: string): string {
  const problem = SHELL_SYNTAX.find(([pattern]) => pattern.test(text))?.[1];
  if (problem) throw new StartupError(`${subject} ${problem}.`);
  if (!/^~([/\\]|$)/.test(text)) return text;
  const home = homeFolder();
  if (!home) throw new StartupError(`${subject} starts with ~, but this user has no home folder. Write it in full.`);
  return path.join(home, text.slice(1));
}

function homeFolder(): string | undefined {
  try {
    return os.homedir();
  } catch {
    return undefined;
  }
}

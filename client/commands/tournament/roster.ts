// Reads a roster: one program a line, as `NAME: COMMAND` or `NAME (PROTOCOL): COMMAND`.
import { createReadStream } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { MAX_ENTRANTS } from "@tictactoe/shared/protocol";
import type { Rules } from "@tictactoe/shared/rules";
import { didYouMean } from "@tictactoe/shared/suggest";
import { codeOf, comparableName, messageOf, plainText, quote } from "@tictactoe/shared/text";
import { InvalidArgumentError } from "commander";
import { type Bot, PROTOCOLS, whyUnplayable } from "../../bot/bot.js";
import { nameProblem } from "../../text/names.js";

/** A program of a roster. `line` counts from 1. */
export interface RosterEntry {
  readonly line: number;
  readonly name: string;
  readonly bot: Bot;
}

/** What is wrong with a line. */
interface Mistake {
  readonly line: number;
  readonly problem: string;
}

type Say = (line: string) => void;

const MAX_BYTES = 1024 * 1024;
const MAX_PROGRAMS = MAX_ENTRANTS["round-robin"];
const FORM = "Write NAME: COMMAND, such as Ada: python3 ada.py";
const NOT_TEXT = "This is not text that can be read. Save the roster as plain text in UTF-8.";
const TOO_MANY = `At most ${MAX_PROGRAMS} programs can play.`;
const READ_FAILURES = new Map([
  ["ENOENT", "there is no such file"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "you may not read it"],
]);
/** A line whose first colon is that of a drive, such as `python C:\bots\ada.py`. */
const STARTS_WITH_PATH = /^(?:[^:]*[\s"])?[a-z]:[\\/]/i;

/** The programs in a roster's file. Rejects as `refuseLines` does if any will not do, or cannot play by `rules`. */
export async function readRoster(file: string, say: Say, rules?: Rules): Promise<RosterEntry[]> {
  const cwd = path.dirname(path.resolve(file));
  const entries: RosterEntry[] = [];
  const mistakes: Mistake[] = [];
  for (const [index, raw] of (await readText(file)).split(/\r\n|\r|\n/).entries()) {
    const text = raw.trim();
    if (text === "" || text.startsWith("#")) continue;
    const program = readLine(text, cwd);
    const line = index + 1;
    const problem = typeof program === "string" ? program : clashOf(program.name, entries);
    if (problem) mistakes.push({ line, problem });
    else if (typeof program !== "string") entries.push({ line, ...program });
    // The rest of such a file would only repeat it.
    if (problem === NOT_TEXT || problem === TOO_MANY || mistakes.length === MAX_PROGRAMS) break;
  }
  refuseLines(file, [...mistakes, ...(rules ? unplayableIn(entries, rules) : [])], say);
  if (entries.length >= 2) return entries;
  const count = entries.length === 0 ? "no program" : "only one program";
  throw new InvalidArgumentError(`${file} names ${count}, and a tournament needs two. ${FORM}`);
}

/** The lines whose programs cannot play by some rules. */
export function unplayableIn(roster: readonly RosterEntry[], rules: Rules): Mistake[] {
  return roster.flatMap(({ line, bot }) => {
    const problem = whyUnplayable(bot, { rules });
    return problem ? { line, problem } : [];
  });
}

/** Throws if there is a mistake. The error names a single one; several are first given to `say`, one at a time. */
export function refuseLines(file: string, mistakes: readonly Mistake[], say: Say): void {
  const lines = mistakes
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, problem }) => `${file}, line ${line}: ${problem}`);
  const [first, second] = lines;
  if (!first) return;
  if (!second) throw new InvalidArgumentError(first);
  for (const line of lines) say(plainText(line));
  throw new InvalidArgumentError(`Correct those ${lines.length} lines of ${file}.`);
}

/** Why a name cannot be added to the programs so far; `undefined` if it can. */
function clashOf(name: string, entries: readonly RosterEntry[]): string | undefined {
  const twin = entries.find((entry) => comparableName(entry.name) === comparableName(name));
  if (twin) return `${quote(twin.name)} is on line ${twin.line} already. Use another name.`;
  return entries.length === MAX_PROGRAMS ? TOO_MANY : undefined;
}

async function readText(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MAX_BYTES })).catch((error: unknown) => {
    throw new Error(`Cannot read the roster ${file}: ${READ_FAILURES.get(codeOf(error) ?? "") ?? messageOf(error)}.`);
  });
  if (bytes.length > MAX_BYTES) throw new InvalidArgumentError(`${file} is over 1 MiB, so it is not a roster. ${FORM}`);
  // Loaded here, so that no other command waits for it. Its first two bytes show whether a file is UTF-16.
  const { decodeBuffer } = await import("encoding-sniffer");
  return decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 2 });
}

/** A line's program, or what is wrong with the line. */
function readLine(text: string, cwd: string): Omit<RosterEntry, "line"> | string {
  if (text.includes("\0")) return NOT_TEXT;
  if (text.includes("\ufffd")) return `${quote(text)} is not in UTF-8. Save the roster with that encoding.`;
  const [, label, shell = ""] = /^([^:：]*)[:：](.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (label === undefined) return `${quote(text)} has no colon after a name. ${FORM}`;
  if (STARTS_WITH_PATH.test(text)) return `${quote(text)} has a path, but no name, colon and space before it. ${FORM}`;
  const [, name = label, word = PROTOCOLS[0]] = /^(.*)\(([^()]*)\)$/s.exec(label)?.map((part) => part.trim()) ?? [];
  const protocol = PROTOCOLS.find((each) => each === word.toLowerCase());
  if (!protocol) {
    const advice = didYouMean(word, PROTOCOLS) || " If it is part of the name, add (json) after it.";
    return `${quote(word)} is not a protocol. Choose from: ${PROTOCOLS.join(", ")}.${advice}`;
  }
  const problem = nameProblem(name);
  if (problem) return `${quote(name)} will not do. ${problem}`;
  if (shell === "") return `${quote(name)} has no command. ${FORM}`;
  return { name, bot: { protocol, command: { shell, cwd } } };
}

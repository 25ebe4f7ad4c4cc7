// Reads a roster: one program a line, as `NAME: COMMAND` or `NAME (PROTOCOL): COMMAND`, or one a row of a spreadsheet.

import path from "node:path";
import { LEVEL_CHOICES } from "@tictactoe/shared/options";
import { LEVELS, MAX_ENTRANTS } from "@tictactoe/shared/protocol";
import { didYouMean } from "@tictactoe/shared/suggest";
import { comparableName, messageOf, plainText, quote } from "@tictactoe/shared/text";
import { InvalidArgumentError } from "commander";
import { parse } from "csv-parse/sync";
import { type Conditions, type NamedBot, PROTOCOLS, whyUnplayable } from "../../bot/bot.js";
import { readTextFile } from "../../terminal/files.js";
import { nameProblem } from "../../text/choices.js";

/** A program of a roster. `line` counts from 1. */
interface RosterEntry extends NamedBot {
  readonly line: number;
}

/** A line of a file, or the row of a spreadsheet that ends on it. */
interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

type Say = (line: string) => void;

const MAX_PROGRAMS = MAX_ENTRANTS["round-robin"];
const FORM = "Write NAME: COMMAND, such as Ada: python3 ada.py";
const LINE_ADVICE = { command: FORM, protocol: "If it is part of the name, add (json) after it." };
/** The headings that are read for each column. If a sheet has several, the earliest here is used. */
const NAME_HEADINGS = ["name", "student name", "full name", "student", "team", "author", "player", "entrant"];
const COMMAND_HEADINGS = ["command", "program", "bot", "script", "submission"];
const SHEET_ADVICE = {
  command: "A row has a name, then a command, then an optional protocol.",
  protocol: `To have other columns ignored, use a row of headings. These are read: ${NAME_HEADINGS.join(" or ")}; ${COMMAND_HEADINGS.join(" or ")}; protocol.`,
};
const NOT_TEXT = "This is not text that can be read. Save the roster as plain text in UTF-8.";
const TOO_MANY = `At most ${MAX_PROGRAMS} programs can play.`;
const KINDS = [...PROTOCOLS, "computer"];
/** A line whose first colon is that of a drive, such as `python C:\bots\ada.py`. */
const STARTS_WITH_PATH = /^(?:[^:]*[\s"])?[a-z]:[\\/]/i;

/** The programs in a roster's file. Rejects as `refuseLines` does if any will not do, or cannot play so. */
export async function readRoster(file: string, say: Say, conditions?: Conditions): Promise<RosterEntry[]> {
  const cwd = path.dirname(path.resolve(file));
  const text = await readTextFile(file, "a roster");
  if (text.includes("\0")) throw new InvalidArgumentError(`${file}, line 1: ${NOT_TEXT}`);
  const isSheet = /\.[ct]sv$/i.test(file);
  const entries: RosterEntry[] = [];
  const mistakes: string[] = [];
  for (const { line, cells } of (isSheet ? underHeadings(readSheet(file, text)) : linesOf(text)).filter(isProgram)) {
    const garbled = cells.find((cell) => cell.includes("\ufffd"));
    const program = garbled
      ? `${quote(garbled)} is not in UTF-8. Save the roster with that encoding.`
      : isSheet
        ? readRow(cells, cwd)
        : readLine(cells.join("").trim(), cwd);
    const problem = typeof program === "string" ? program : clashOf(program.name, entries);
    if (problem) mistakes.push(`line ${line}: ${problem}`);
    else if (typeof program !== "string") {
      entries.push({ line, ...program });
      if (conditions) mistakes.push(...unplayableIn([{ line, ...program }], conditions));
    }
    // The rest of such a file would only repeat it.
    if (problem === TOO_MANY || mistakes.length > MAX_PROGRAMS) break;
  }
  refuseLines(file, mistakes, say);
  if (entries.length >= 2) return entries;
  const count = entries.length === 0 ? "no program" : "only one program";
  throw new InvalidArgumentError(
    `${file} names ${count}, and a tournament needs two. ${isSheet ? SHEET_ADVICE.command : FORM}`,
  );
}

/** The lines whose programs cannot play under some conditions. */
export function unplayableIn(roster: readonly RosterEntry[], conditions: Conditions): string[] {
  return roster.flatMap(({ line, bot }) => {
    const problem = whyUnplayable(bot, conditions);
    return problem ? `line ${line}: ${problem}` : [];
  });
}

/** Throws if there is a mistake. The error names a single one; several are first given to `say`, one at a time. */
export function refuseLines(file: string, mistakes: readonly string[], say: Say): void {
  if (mistakes.length === 0) return;
  if (mistakes.length === 1) throw new InvalidArgumentError(`${file}, ${mistakes[0]}`);
  for (const mistake of mistakes) say(plainText(`${file}, ${mistake}`));
  throw new InvalidArgumentError(`Correct those ${mistakes.length} lines of ${file}.`);
}

/** Why a name cannot be added to the programs so far; `undefined` if it can. */
function clashOf(name: string, entries: readonly RosterEntry[]): string | undefined {
  const twin = entries.find((entry) => comparableName(entry.name) === comparableName(name));
  if (twin) return `${quote(twin.name)} is on line ${twin.line} already. Use another name.`;
  return entries.length === MAX_PROGRAMS ? TOO_MANY : undefined;
}

function isProgram({ cells }: Row): boolean {
  return cells.some((cell) => cell.trim() !== "") && !cells[0]?.trim().startsWith("#");
}

function linesOf(text: string): Row[] {
  return text.split(/\r\n|\r|\n/).map((each, index) => ({ line: index + 1, cells: [each] }));
}

/** Splits at the delimiter that gives the most rows a second cell. One with a space after it is likelier punctuation. */
function readSheet(file: string, text: string): Row[] {
  const options = { relax_quotes: true, relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };
  const split = (delimiter: string): { rows: Row[]; fit: number; problem?: string } => {
    const rows: Row[] = [];
    let problem: string | undefined;
    try {
      parse(text, { ...options, delimiter, on_record: (cells, { lines }) => void rows.push({ line: lines, cells }) });
    } catch (error) {
      // A wrong delimiter can leave a quote open in a good file, so this counts only if no other fits better.
      problem = messageOf(error);
    }
    const fit = rows.reduce((sum, { cells: [, second] }) => sum + (second ? (second.startsWith(" ") ? 1 : 2) : 0), 0);
    return { rows, fit, problem };
  };
  const splits = ["\t", ",", ";"].map(split);
  const { rows, fit, problem } = splits.reduce((best, each) => (each.fit > best.fit ? each : best));
  const cause = fit > 0 ? problem : splits.find((each) => each.problem)?.problem;
  if (cause) throw new InvalidArgumentError(`Cannot read ${file} as a spreadsheet. ${cause}.`);
  return rows;
}

/** The rows below the headings, as name, command and protocol. With no headings, the rows as they are. */
function underHeadings(rows: Row[]): Row[] {
  const among = (words: string[], { cells }: Row): string | undefined =>
    words.find((word) => cells.some((cell) => comparableName(cell) === word));
  // One such word is not enough, since a program may be named Bot.
  const row = rows.find(
    (each) => among(["command"], each) || (among(NAME_HEADINGS, each) && among(COMMAND_HEADINGS, each)),
  );
  if (!row) return rows;
  const headings = row.cells.map(comparableName);
  const command = among(COMMAND_HEADINGS, row);
  const name = among(NAME_HEADINGS, row) ?? headings.find((heading) => heading && heading !== command);
  const columns = [name ?? "name", command ?? "command", "protocol"].map((heading) => headings.indexOf(heading));
  return rows
    .slice(rows.indexOf(row) + 1)
    .map(({ line, cells }) => ({ line, cells: columns.map((column) => cells[column] ?? "") }));
}

/** A row's program, or what is wrong with the row. One whose command is blank is kept, to rank as `did not run`. */
function readRow(cells: readonly string[], cwd: string): NamedBot | string {
  const [name = "", shell, kind] = cells.map((cell) => cell.trim());
  if (shell === "" && !nameProblem(name)) return { name, bot: { protocol: "json", command: { shell, cwd } } };
  return programOf(name, kind, shell ?? "", cwd, SHEET_ADVICE);
}

/** A line's program, or what is wrong with the line. */
export function readLine(text: string, cwd: string): NamedBot | string {
  const [, label, shell = ""] = /^([^:：]*)[:：](.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (label === undefined) return `${quote(text)} has no colon after a name. ${FORM}`;
  if (STARTS_WITH_PATH.test(text)) return `${quote(text)} has a path, but no name, colon and space before it. ${FORM}`;
  const [, name = label, kind] = /^(.*)\(([^()]*)\)$/s.exec(label)?.map((part) => part.trim()) ?? [];
  return programOf(name, kind, shell, cwd, LINE_ADVICE);
}

function programOf(
  name: string,
  kind: string | undefined,
  shell: string,
  cwd: string,
  advice: typeof LINE_ADVICE,
): NamedBot | string {
  const word = kind?.toLowerCase() || PROTOCOLS[0];
  if (!KINDS.includes(word)) {
    const guess = didYouMean(word, KINDS) || ` ${advice.protocol}`;
    return `${quote(kind ?? "")} is not a protocol. Choose from: ${KINDS.join(", ")}.${guess}`;
  }
  const problem = nameProblem(name);
  if (problem) return `${quote(name)} will not do. ${problem}`;
  const protocol = PROTOCOLS.find((each) => each === word);
  if (protocol && shell === "") return `${quote(name)} has no command. ${advice.command}`;
  if (protocol) return { name, bot: { protocol, command: { shell, cwd } } };
  const level = LEVELS.find((each) => each === shell.toLowerCase());
  if (!level) return `${quote(shell)} is not a level. Choose from: ${LEVEL_CHOICES}.`;
  // The computer plays as any other program does, through `tictactoe engine`.
  const command = [process.execPath, process.argv[1] ?? "", "engine", "--level", level];
  return { name, bot: { protocol: "json", computerLevel: level, command } };
}

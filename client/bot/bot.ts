// What a bot is, which games it can play, and how it can go wrong.

import { type Fault, type Level, MAX_FAULT_ANSWER, playsOn } from "@tictactoe/shared/protocol";
import type { Rules } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { describeRules } from "../text/room.js";

/** The ways of speaking to a program. The first is the default. */
export const PROTOCOLS = ["json", "codingame", "gomocup"] as const;

/** A program's name and arguments, or a line for the system's shell and the folder to run it in. */
export type BotCommand = readonly string[] | { readonly shell: string; readonly cwd: string };

/** The time for an answer, unless the bot or a room gives another. */
export const DEFAULT_MOVE_SECONDS = 10;

/** The extra time for a program's first answer, unless another is given. */
export const DEFAULT_START_SECONDS = 10;

/** A program, and how to run it. */
export interface Bot {
  readonly command: BotCommand;
  readonly protocol: (typeof PROTOCOLS)[number];
  /** Added to the time for its first answer; by default the room's, or else ten seconds. */
  readonly startSeconds?: number;
  /** How long it has for an answer; by default the room's clock, or else ten seconds. */
  readonly moveSeconds?: number;
  /** A wait before each move, for those who watch. */
  readonly pauseMs?: number;
  /** Set if the program is our own computer. */
  readonly computerLevel?: Level;
}

/** A bot under the name that a roster or a match gives it. */
export interface NamedBot {
  readonly name: string;
  readonly bot: Bot;
}

/** What decides whether a bot can play. */
export interface Conditions {
  readonly rules: Rules;
  readonly turnSeconds?: number | null;
  readonly openings?: string;
}

/** Why a bot cannot play on this board or with this clock; `undefined` if it can. */
export function whyUnplayable(
  { protocol, pauseMs = 0, computerLevel: level }: Pick<Bot, "protocol" | "pauseMs" | "computerLevel">,
  { rules, turnSeconds, openings }: Conditions,
): string | undefined {
  if (level && !playsOn(level, rules)) return `The level ${level} plays on 3x3 only.`;
  if (protocol === "codingame" && openings === "balanced") {
    return "A codingame program cannot be told an opening, so it plays only with --openings none.";
  }
  if (protocol === "gomocup" && (rules.rows !== rules.cols || rules.inARow !== 5)) {
    return `The gomocup protocol needs a square board with 5 in a row, such as --board 15. This game is ${describeRules(rules)}.`;
  }
  if (turnSeconds && pauseMs >= turnSeconds * 1000) {
    return `--pause-ms ${pauseMs} leaves no time to move on a clock of ${turnSeconds} s. Give a shorter pause.`;
  }
  return undefined;
}

/** What a word processor puts in place of a character that is typed. A shell takes these as letters. */
const LOOKALIKES: readonly (readonly [RegExp, string, string])[] = [
  [/[“”„]/, "a curly quote", '"'],
  [/[‘’]/, "a curly quote", "'"],
  [/[\u2010-\u2015\u2212]/, "a dash", "- or --"],
  [/[\u00a0\u202f]/, "a no-break space", "a space"],
  [/[^\S \t\r\n]|\p{Cf}/u, "an invisible character", "a space or nothing"],
];

/** For a file that the system may have failed to find an interpreter for. */
export const FIRST_LINE_ADVICE =
  "If it is a script, its #! line must name a program that exists, and have no Windows line ending (CRLF).";

/** What a shell, or `env`, says of a file that it cannot run. */
const NOT_RUN = /not found|Permission denied|is not recognized|\benv: /;
/** Errors that come before a program has read anything. JavaScript also has a `SyntaxError` for input that is not JSON. */
const NOT_LOADED =
  /Cannot run|Syntax ?Error(?!.*JSON)|(?:Indentation|Tab|Import)Error|: error:|No such|No module|Cannot find|Could not find/i;

/** Advice for a program that fails before it has ever moved: on its command, or on its protocol. Empty if none fits. */
export function startAdvice({ protocol, command }: Bot, { fault, message }: BotFault): string {
  const typed = "shell" in command ? command.shell : command.join(" ");
  const mistyped = LOOKALIKES.flatMap(([pattern, name, meant]) => {
    const [found] = pattern.exec(typed) ?? [];
    const point = found?.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return found ? `Its command has ${name} (${quote(found)}, U+${point}): type ${meant} in its place.` : [];
  });
  if (mistyped.length > 0) return mistyped.join(" ");
  if (fault.kind === "crashed" && NOT_RUN.test(message)) {
    const [, ending] = /^\S+\.(py|[cm]?js|java)(?:\s|$)/.exec(typed) ?? [];
    const runner = ending === "py" ? "python3" : ending === "java" ? "java" : "node";
    if (ending) return `Name what runs it too, as in: ${runner} ${typed}`;
    return /^\S*\//.test(typed) ? FIRST_LINE_ADVICE : "";
  }
  if (fault.kind === "too_slow" || (fault.kind === "crashed" && NOT_LOADED.test(message))) return "";
  const others = PROTOCOLS.filter((other) => other !== protocol);
  const ways = others.map((other) => ("shell" in command ? `(${other})` : `--protocol ${other}`)).join(" or ");
  const how = "shell" in command ? `put ${ways} after its name, as in Ada (${others[0]}): COMMAND` : `give ${ways}`;
  return `It was spoken to in the ${protocol} protocol. If it expects another, ${how}.`;
}

/** A bot's program did something that loses the game. The message says what, and what its author can do. */
export class BotFault extends Error {
  /** What is kept with the game. */
  readonly fault: Fault;

  /** `lines` are what the program answered or, if it crashed, its error. */
  constructor(kind: Fault["kind"], message: string, ...lines: string[]) {
    super(message);
    // The lines share the length that the protocol allows equally, with a newline between each two.
    const share = Math.floor((MAX_FAULT_ANSWER + 1) / lines.length) - 1;
    const answer = lines.map((line) => [...line].slice(0, share).join("")).join("\n");
    this.fault = { kind, answer: answer || undefined };
  }
}

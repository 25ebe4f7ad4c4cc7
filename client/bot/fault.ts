import { type Fault, MAX_FAULT_ANSWER } from "@tictactoe/shared/protocol";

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

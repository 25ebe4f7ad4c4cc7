import type { Request } from "@tictactoe/shared/protocol";
import type { Command } from "commander";

/** What the server's commands need from the program that runs them. */
export interface ServerEnvironment {
  /** The user's data folder. */
  readonly home: string;
  /** Resolves with the signal's name when the process is asked to end, by any signal but `ignored`. */
  stopped(ignored?: string): Promise<string>;
  /** Gives a command the options by which the client commands name a server. */
  addServerOptions(command: Command): Command;
  /** Connects to the running server that such a command's options name. It never starts one. */
  connect(command: Command): Promise<ServerConnection>;
}

/** One connection to a server, as no player. */
export interface ServerConnection {
  readonly url: string;
  readonly isOnThisComputer: boolean;
  /** Resolves with the `result` of an `ok`. A refusal is an error with the protocol's `code`. */
  request(request: Request): Promise<unknown>;
  close(): Promise<void>;
}

/** Whether no output goes to a terminal. That is all that is left of `nohup`: Node undoes its ignoring of SIGHUP. */
export function isDetached(): boolean {
  return !process.stdout.isTTY && !process.stderr.isTTY;
}

import type { System } from "../terminal/system.js";

/** What the commands need from the program that runs them. */
export interface Environment {
  /** The process's streams, variables and signals. */
  readonly system: System;
  /** The user's data folder. */
  readonly home: string;
  /** What this user types to run the program, such as `tictactoe` or `npm start --`. */
  readonly command: string;
  /** Resolves when the process is asked to end. */
  stopped(): Promise<void>;
  /** Starts a server inside this process; `undefined` if another process took the port first. */
  host(port: number): Promise<HostedServer | undefined>;
}

/** A server that runs inside this process. */
export interface HostedServer {
  readonly port: number;
  close(): Promise<void>;
}

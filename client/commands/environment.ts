import type { Analysis } from "@tictactoe/shared/protocol";
import type { Game, GameState, Pair, RulesEngine } from "@tictactoe/shared/rules";
import type { NetworkInterfaces } from "../terminal/share.js";
import type { System } from "../terminal/system.js";

/** What the commands need from the program that runs them. */
export interface Environment {
  /** The process's streams, variables and signals. */
  readonly system: System;
  /** The user's data folder. */
  readonly home: string;
  /** What this user types to run the program, such as `tictactoe` or `npm start --`. */
  readonly command: string;
  /** Resolves with the signal's name when the process is next asked to end. */
  stopped(): Promise<string>;
  /** This computer's network interfaces, as they are now. */
  networkInterfaces(): NetworkInterfaces;
  /** Loads a check of whether a server is using the store that `host` would open. */
  loadStoreCheck(): Promise<() => boolean>;
  /** Loads the computer, for use with no server. */
  loadComputer(): Promise<Computer>;
  /** Starts a server inside this process; `undefined` if another process took the port first. */
  host(port: number): Promise<HostedServer | undefined>;
}

/** The computer, inside this process. */
interface Computer {
  /** Balanced openings, all different. A small board has only a few. */
  openings(engine: RulesEngine, seed: number): Iterable<Pair[]>;
  review(game: Game, state: GameState): Analysis;
}

/** A server that runs inside this process. */
export interface HostedServer {
  readonly port: number;
  /** Also accepts connections on another of this computer's addresses. */
  listenOn(address: string): Promise<void>;
  close(): Promise<void>;
}

import type { Level, ParsedRequest, Totals } from "@tictactoe/shared/protocol";
import { Game, Player, type PlayerSymbol, type RulesEngine } from "@tictactoe/shared/rules";

/** Who a connection speaks for. */
export interface Identity {
  readonly id: string;
  readonly name: string;
}

/** A taken seat. The computer's has a level and no id. */
export interface Seat {
  readonly id: string | null;
  readonly name: string;
  readonly level?: Level;
  readonly wins: number;
}

/** The two seats, by symbol. One is free in a waiting room. */
export type Seats = Readonly<Record<PlayerSymbol, Seat | null>>;

/** A room at one version: an immutable value that any node can load and change. */
export interface Room {
  readonly code: string;
  readonly version: number;
  readonly updatedAt: number;
  readonly opponent: ParsedRequest<"create">["opponent"];
  readonly private: boolean;
  readonly turnSeconds: number | null;
  readonly engine: RulesEngine;
  readonly seats: Seats;
  readonly draws: number;
  /** `null` while the room waits for an opponent. The fields below describe this game. */
  readonly game: Game | null;
  readonly gameId: string;
  readonly reason: string | undefined;
  readonly taunt: string | undefined;
  /** When the side to move runs out of time, if it has a clock. */
  readonly turnEndsAt: number | undefined;
  /** The symbols that have asked for the next game. */
  readonly rematch: readonly PlayerSymbol[] | undefined;
  /** How many of the moves were the room's opening, which cannot be taken back. */
  readonly openingPlies: number;
  /** Set after an opening or an undo. */
  readonly assisted: true | undefined;
}

/** Both symbols, in playing order. */
export const SYMBOLS: readonly PlayerSymbol[] = ["X", "O"];

/** The symbols that a player holds: none for a spectator, both in a `local` room. */
export function symbolsOf({ seats }: Room, playerId: string): PlayerSymbol[] {
  const own: PlayerSymbol[] = seats.X?.id === playerId ? ["X"] : [];
  return seats.O?.id === playerId ? [...own, "O"] : own;
}

/** The ids of the humans who have a seat, each once. */
export function humansIn(room: Room): string[] {
  const x = room.seats.X?.id;
  const o = room.seats.O?.id;
  return [x, o === x ? null : o].filter((id) => typeof id === "string");
}

/** Whether the room has a game that is not over. */
export function isRunning(room: Room): boolean {
  return room.game !== null && !room.game.isOver;
}

/** Whether the computer is to move, which it is only while its reply needs a search. */
export function isComputersTurn({ game, seats }: Room): boolean {
  const turn = game?.turn;
  return turn ? seats[turn]?.id === null : false;
}

/** Which of a player's totals the room's finished game adds to, if it counts. */
export function resultFor(room: Room, playerId: string): keyof Totals | undefined {
  if (room.assisted || room.opponent === "local") return undefined;
  const winner = room.game?.winner?.symbol;
  if (!winner) return "draws";
  return room.seats[winner]?.id === playerId ? "wins" : "losses";
}

/** What a waiting quick match is paired by; `null` for any other room. */
export function matchKey(room: Room): string | null {
  if (room.opponent !== "anyone" || room.game) return null;
  const { rows, cols, inARow } = room.engine.rules;
  return `${rows}x${cols}:${inARow}:${room.turnSeconds}`;
}

/** Whether a change finished a game, which must then be archived with it. */
export function endsGame(before: Room | undefined, after: Room): boolean {
  return after.game?.isOver === true && !(before?.game?.isOver && before.gameId === after.gameId);
}

/** An empty board for whoever is seated; `null` while a seat is free. */
export function gameFor({ X, O }: Seats, engine: RulesEngine): Game | null {
  return X && O && Game.start(new Player(X.name, "X"), new Player(O.name, "O"), engine);
}

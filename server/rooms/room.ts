import type { Fault, Level, ParsedRequest } from "@tictactoe/shared/protocol";
import type { PlayerSymbol, RulesEngine } from "@tictactoe/shared/rules";
import type { LazyGame } from "../model/lazy-game.js";

/** A player, as a connection has identified them. */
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
  readonly opponent: ParsedRequest<"create">["opponent"] | "tournament";
  /** The code of the tournament that opened the room, if one did. */
  readonly tournament: string | undefined;
  readonly private: boolean;
  readonly turnSeconds: number | null;
  /** The extra time for each side's first move of a game, if there is a clock. */
  readonly startSeconds: number;
  readonly engine: RulesEngine;
  readonly seats: Seats;
  readonly draws: number;
  /** The claims made by the keys of the `create` requests that seated its players. See `claims.ts`. */
  readonly keyClaims: readonly string[] | undefined;
  /** `null` while the room waits for an opponent. The fields below describe this game. */
  readonly game: LazyGame | null;
  readonly gameId: string;
  readonly reason: string | undefined;
  /** What the loser's program did wrong, if they resigned for that. */
  readonly fault: Fault | undefined;
  readonly taunt: string | undefined;
  /** The game time at which the side to move runs out of time, if it has a clock and there is no outage. */
  readonly turnEndsAt: number | undefined;
  /** The symbols that have asked for the next game. */
  readonly rematch: readonly PlayerSymbol[] | undefined;
  /** How many of the moves were the room's opening, which cannot be taken back. */
  readonly openingPlies: number;
  /** Set after an opening or an undo. */
  readonly assisted: true | undefined;
  /** The time that this turn has been given back for outages, as far as the followers have been told. */
  readonly extraMs: number | undefined;
}

/** What is chosen when a room is opened. */
export type RoomSettings = Pick<
  Room,
  "code" | "opponent" | "tournament" | "private" | "turnSeconds" | "startSeconds" | "engine"
>;

/** A room that has no players yet, and has not been stored. */
export function emptyRoom(settings: RoomSettings, now: number): Room {
  return {
    code: settings.code,
    version: 0,
    updatedAt: now,
    opponent: settings.opponent,
    tournament: settings.tournament,
    private: settings.private,
    turnSeconds: settings.turnSeconds,
    startSeconds: settings.startSeconds,
    engine: settings.engine,
    seats: { X: null, O: null },
    draws: 0,
    keyClaims: undefined,
    game: null,
    gameId: "",
    reason: undefined,
    fault: undefined,
    taunt: undefined,
    turnEndsAt: undefined,
    rematch: undefined,
    openingPlies: 0,
    assisted: undefined,
    extraMs: undefined,
  };
}

/** The time allowed for the next move of a game in the room; 0 if there is no clock. */
export function turnMs({ turnSeconds, startSeconds, openingPlies }: Room, game: LazyGame): number {
  if (!turnSeconds) return 0;
  const isFirstMove = startSeconds > 0 && game.plies - openingPlies < 2;
  return 1000 * (isFirstMove ? turnSeconds + startSeconds : turnSeconds);
}

/** The symbols that a player holds: none for a spectator, both in a `local` room. */
export function symbolsOf({ seats }: Room, playerId: string): PlayerSymbol[] {
  const own: PlayerSymbol[] = seats.X?.id === playerId ? ["X"] : [];
  return seats.O?.id === playerId ? [...own, "O"] : own;
}

/** Whether a player has a seat in the room. */
export function isSeated({ seats }: Room, playerId: string): boolean {
  return seats.X?.id === playerId || seats.O?.id === playerId;
}

/** The ids of the humans who have a seat, each once. */
export function humansIn(room: Room): string[] {
  const x = room.seats.X?.id;
  const o = room.seats.O?.id;
  if (x && o && x !== o) return [x, o];
  const only = x ?? o;
  return only ? [only] : [];
}

/** Whether the room has a game that is not over. */
export function isRunning(room: Room): boolean {
  return room.game !== null && !room.game.isOver;
}

/** Whether the room is a quick match that has only one player so far. */
export function isWaitingForMatch(room: Room): boolean {
  return room.opponent === "anyone" && !room.game;
}

/** Whether the room is a tournament's, and its one game is over. */
export function hasTournamentResult(room: Room): boolean {
  return room.tournament !== undefined && !isRunning(room);
}

/** Whether the computer is to move. That is only ever stored when its reply needs a search. */
export function isComputersTurn({ game, seats }: Room): boolean {
  const turn = game?.turn;
  return turn ? seats[turn]?.id === null : false;
}

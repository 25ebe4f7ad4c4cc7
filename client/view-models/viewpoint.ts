// A room as one person sees it: what they may do, who is there, and what the clocks read.
import type { GameSnapshot, Level, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { soleSymbol, winnerOf } from "./game.js";

/** A room, and who is looking at it. */
export interface Viewpoint {
  readonly room: RoomSnapshot;
  /** `null` for a spectator, even one who has a seat in the room. */
  readonly playerId: string | null;
}

/** The symbols that the viewer plays: none for a spectator, both for two people at one keyboard. */
export function ownSymbols({ room, playerId }: Viewpoint): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => playerId !== null && room.players[symbol]?.id === playerId);
}

/** The viewer's symbol if they play against somebody else; `undefined` if they play neither side, or both. */
export function soleOwnSymbol({ room, playerId }: Viewpoint): PlayerSymbol | undefined {
  return playerId === null ? undefined : soleSymbol(room, playerId);
}

/** The symbol that the viewer should place now, if it is their turn. */
export function symbolToPlay(viewpoint: Viewpoint): PlayerSymbol | undefined {
  return ownSymbols(viewpoint).find((symbol) => symbol === viewpoint.room.game?.turn);
}

/** Whether the viewer has won a game against somebody else. */
export function hasWon(viewpoint: Viewpoint, game: GameSnapshot): boolean {
  const winner = winnerOf(game);
  return winner !== undefined && winner === soleOwnSymbol(viewpoint);
}

/** Whether the game is over, and the viewer is a player who has not yet asked for another. A tournament has none. */
export function mayAskRematch(viewpoint: Viewpoint): boolean {
  const { game, tournament } = viewpoint.room;
  if (tournament) return false;
  return game?.turn === null && ownSymbols(viewpoint).some((symbol) => !game.rematch?.includes(symbol));
}

/** Whether the viewer has a seat to come back to: in a running game, or in a room that waits for a friend. */
export function mayResume(viewpoint: Viewpoint): boolean {
  const { game, opponent } = viewpoint.room;
  return ownSymbols(viewpoint).length > 0 && (game ? game.turn !== null : opponent !== "anyone");
}

/** Whether the viewer has the one taken seat of a quick match. */
export function awaitsMatch(viewpoint: Viewpoint): boolean {
  const { game, opponent } = viewpoint.room;
  return !game && opponent === "anyone" && ownSymbols(viewpoint).length > 0;
}

/** An offer, and who made it. Its kind is `draw`, `takeback` or `rematch`. */
export interface Offer {
  readonly kind: string;
  readonly by: PlayerSymbol;
}

/** The offer that awaits an answer, if there is one. */
export function offerIn({ turn, offer, rematch: [by] = [] }: GameSnapshot): Offer | undefined {
  return turn ? offer : by && { kind: "rematch", by };
}

/** Which of a room's players are not connected, and how many people are watching. */
export interface Presence {
  /** Player ids rather than symbols, because a rematch swaps the symbols. */
  readonly away: readonly string[];
  readonly spectators: number;
}

/** A room as it is to be drawn. Its game is a move behind the server's while a quick one by the computer is held back. */
export interface RoomState extends Viewpoint {
  readonly presence: Presence;
  /** The ids of the players who have come back since the latest move. */
  readonly returned: readonly string[];
  /** When the running clock ends, by this device's time. */
  readonly turnEndsAt?: number;
  readonly closeReason?: string;
  readonly hint?: ServerMessage<"hint">;
  /** The level that the result offers: the next after a win, or the one below after a run of losses. */
  readonly offeredLevel?: Level;
  /** Set while the player's history is being read, to find that level. */
  readonly isLevelAwaited?: boolean;
  /** The offer that was declined or withdrawn in this position, if one was. */
  readonly droppedOffer?: Offer;
  /** Whether this position came from a takeback between two people. */
  readonly isTakenBack?: boolean;
}

/** What is assumed until the server's first `presence` message. */
export const NOBODY_AWAY: Presence = { away: [], spectators: 0 };

/** Whether the player of a symbol is not connected. */
export function isAway({ away }: Presence, room: RoomSnapshot, symbol: PlayerSymbol): boolean {
  return away.includes(room.players[symbol]?.id ?? "");
}

/** Whether a player has yet to come to the game, so that their clock waits. */
export function isAwaited({ game }: RoomSnapshot, symbol: PlayerSymbol): boolean {
  return Boolean(game?.turn && game.awaited?.includes(symbol));
}

/** A clock with no more than this left is shown as a warning. */
const LOW_TIME_SECONDS = 5;

export interface ClockReading {
  readonly isRunning: boolean;
  /** Missing while it is not known. */
  readonly seconds?: number;
  /** How much of its time is left, from 0 to 1. */
  readonly share: number;
  readonly isLow: boolean;
}

/** Reads a side's clock, if it shows one. Without the server a running clock is unknown, since an outage gives time back. */
export function readClock(
  { room, turnEndsAt }: RoomState,
  symbol: PlayerSymbol,
  now: number,
  isOnline: boolean,
): ClockReading | undefined {
  const { game, players, clock, turnSeconds, startSeconds = 0 } = room;
  const isRunning = game?.turn === symbol && turnEndsAt !== undefined;
  const keptMs = players[symbol]?.level ? undefined : game?.timeLeftMs?.[symbol];
  if (!game || (!isRunning && keptMs === undefined)) return undefined;
  if (isRunning && !isOnline) return { isRunning, share: 0, isLow: false };
  const left = Math.max(0, Math.min(keptMs ?? Infinity, isRunning ? turnEndsAt - now : Infinity)) / 1000;
  // Each side's first move has the extra time.
  const whole = clock?.seconds ?? (turnSeconds ?? 1) + (game.moves.length < 2 ? startSeconds : 0);
  return { isRunning, seconds: Math.ceil(left), share: Math.min(1, left / whole), isLow: left <= LOW_TIME_SECONDS };
}

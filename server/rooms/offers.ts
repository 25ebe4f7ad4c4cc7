// What two people agree on: a draw, a takeback or a rematch. One asks, and the other asks for the same or declines.
// These are changes like those in `changes.ts`.

import { allowsHelp, type ParsedRequest } from "@tictactoe/shared/protocol";
import { GameState, SYMBOLS } from "@tictactoe/shared/rules";
import type { Identity } from "../core/followers.js";
import type { ChangeContext } from "../core/services.js";
import { Refusal } from "../support/errors.js";
import { finish, gameIn, gameOver, lastOwnPly, requireSeat, startGame, takeBack } from "./changes.js";
import { isRunning, isStarted, type Room } from "./room.js";

/** Enough for both sides' offers of both kinds, at two plies. */
const OFFERS_REMEMBERED = 8;

/** Offers a draw or asks for a takeback, or accepts the opponent's offer of the same kind. */
export function offer(room: Room, player: Identity, request: ParsedRequest<"offer">, context: ChangeContext): Room {
  const [by] = requireSeat(room, player, request.game);
  if (!by || !isStarted(room)) throw new Refusal("not_allowed", "The room is still waiting for an opponent.");
  const { offer: standing, offered = [], moves } = room.game;
  const { kind, ply = moves.length } = request;
  const entry = `${ply} ${by} ${kind}`;
  const isRepeat = offered.includes(entry);
  const askedBy = standing?.kind === kind ? standing.by : undefined;
  if (isRepeat && (askedBy === by || ply !== moves.length || !isRunning(room))) return room;
  if (ply !== moves.length) throw new Refusal("stale", "The board has changed since that offer. Look again.");
  if (!isRunning(room)) throw gameOver(room);
  if (allowsHelp(room)) throw new Refusal("not_allowed", "Offers are only for games between two people.");
  if (kind === "takeback" && room.tournament) throw new Refusal("not_allowed", "A tournament's game has no takeback.");
  if (isRepeat && !askedBy) throw new Refusal("not_allowed", `You have asked for a ${kind} at this move already.`);

  const game = { ...room.game, offer: { kind, by }, offered: [...offered, entry].slice(-OFFERS_REMEMBERED) };
  const after = { ...room, game };
  if (kind === "draw") {
    return askedBy ? finish(after, gameIn(room), { reason: "agreed", state: GameState.DRAW }, context) : after;
  }
  const backTo = lastOwnPly(room, [askedBy ?? by]);
  return askedBy ? takeBack(after, backTo, context) : after;
}

/** Records that the player wants another game, and starts it once every human does. */
export function rematch(room: Room, player: Identity, request: ParsedRequest<"rematch">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player, request.game);
  const { game, players } = room;
  if (room.tournament)
    throw new Refusal("not_allowed", "A tournament's game has no rematch. Enter for your next game.");
  if (!game || isRunning(room)) throw new Refusal("not_allowed", "A rematch can start only when a game is over.");
  if (room.opponent === "computer") return startGame(room, players, context);
  const asked = SYMBOLS.filter((symbol) => symbols.includes(symbol) || game.rematch?.includes(symbol));
  if (asked.length === SYMBOLS.length) return startGame(room, { X: players.O, O: players.X }, context);
  return game.rematch ? room : { ...room, game: { ...game, rematch: asked } };
}

/** Ends any offer, or request for a rematch, whoever made it. One that was made at another ply is left. */
export function decline(room: Room, player: Identity, request: { game?: string; ply?: number } = {}): Room {
  requireSeat(room, player, request.game);
  const { game } = room;
  if (!(game?.offer || game?.rematch) || (request.ply ?? game.moves.length) !== game.moves.length) return room;
  return { ...room, game: { ...game, offer: undefined, rematch: undefined } };
}

// What each request does to a room. Each function is pure, returns the same room when there is nothing
// to change, and throws the first refusal that applies, in the protocol's order.
import { allowsHelp, type ParsedRequest, QUICK_MATCH_TURN_SECONDS } from "@tictactoe/shared/protocol";
import {
  type Game,
  type Move,
  opposite,
  type PlayerSymbol,
  replay,
  SYMBOLS,
  symbolAtPly,
} from "@tictactoe/shared/rules";
import { COMPUTER_NAME } from "../computer/computer-player.js";
import { pick } from "../computer/random.js";
import { keyClaim } from "../model/claims.js";
import { engineFor } from "../model/engines.js";
import type { LazyGame } from "../model/lazy-game.js";
import { advance, type ChangeContext, finish, startGame } from "../model/play.js";
import { asMoveRefusal, Refusal } from "../support/refusal.js";
import { emptyRoom, type Identity, isSeated, type Room, type RoomSettings, type Seat, symbolsOf } from "./room.js";

/** A new room with its creator seated. */
export function open(code: string, player: Identity, request: ParsedRequest<"create">, context: ChangeContext): Room {
  const wish = request.symbol ?? (request.opponent === "anyone" ? "random" : "X");
  const symbol = wish === "random" ? pick(SYMBOLS, context.random) : wish;
  const own = seatFor(player);
  const other = otherSeat(player, request);
  const seats = symbol === "X" ? { X: own, O: other } : { X: other, O: own };
  const settings: RoomSettings = {
    code,
    opponent: request.opponent,
    tournament: undefined,
    private: request.private ?? false,
    turnSeconds: turnSecondsFor(request),
    startSeconds: request.startSeconds ?? 0,
    engine: engineFor(request.rules),
  };
  const empty = emptyRoom(settings, context.now);
  return startGame(withKey(empty, player, request.key), seats, context, request.opening);
}

/** The clock of the room that a request asks for. */
export function turnSecondsFor({ opponent, turnSeconds }: ParsedRequest<"create">): number | null {
  return turnSeconds ?? (opponent === "anyone" ? QUICK_MATCH_TURN_SECONDS : null);
}

/** Returns a player to their own seat, or gives them the free one. */
export function join(room: Room, player: Identity, context: ChangeContext): Room {
  if (isSeated(room, player.id)) return room;
  const free = SYMBOLS.find((symbol) => room.seats[symbol] === null);
  if (!free) throw new Refusal("room_full", `Both seats in room ${room.code} are taken. You can watch it instead.`);
  return startGame(room, { ...room.seats, [free]: seatFor(player) }, context);
}

/** `join`, for a quick match. The room takes the greater `startSeconds`, so that a program can meet a person. */
export function joinMatch(
  room: Room,
  player: Identity,
  request: ParsedRequest<"create">,
  context: ChangeContext,
): Room {
  if (isSeated(room, player.id)) return room;
  const startSeconds = Math.max(room.startSeconds, request.startSeconds ?? 0);
  return join({ ...withKey(room, player, request.key), startSeconds }, player, context);
}

/** Places the player's symbol. */
export function move(room: Room, player: Identity, request: ParsedRequest<"move">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player);
  requireGame(room, request.game);
  if (isRepeatedMove(room, player, request)) return room;
  const { game } = room;
  if (request.ply !== undefined && request.ply !== (game?.plies ?? 0)) {
    throw new Refusal("stale", "The board has changed since that move was chosen. Look again, then move.");
  }
  if (!game) throw new Refusal("not_your_turn", "The room is still waiting for an opponent.");
  if (!game.turn) throw gameOver(room);
  if (!symbols.includes(game.turn)) throw new Refusal("not_your_turn", `It is ${game.turn}'s turn. Wait for yours.`);
  return advance(room, playOrRefuse(game.toGame(), request), context);
}

/** Whether the room's game already holds this very move, made by this player. */
export function isRepeatedMove(room: Room, player: Identity, { row, col, ply }: ParsedRequest<"move">): boolean {
  if (ply === undefined || !room.game || ply >= room.game.plies) return false;
  const played = room.game.moves[ply];
  return played?.[0] === row && played[1] === col && room.seats[symbolAtPly(ply)]?.id === player.id;
}

/** Gives the game to the other side. Whoever holds both seats resigns for the side to move. */
export function resign(room: Room, player: Identity, request: ParsedRequest<"resign">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player);
  requireGame(room, request.game);
  const { game } = room;
  if (!game) throw new Refusal("not_allowed", "There is no game to resign yet. Leave the room to close it.");
  if (!game.turn) return room;
  const loser = symbols.includes(game.turn) ? game.turn : opposite(game.turn);
  return finish({ ...room, fault: request.fault }, game.toGame().forfeit(loser), "resigned", context);
}

/** Records that the player wants another game, and starts it once every human does. */
export function rematch(room: Room, player: Identity, request: ParsedRequest<"rematch">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player);
  requireGame(room, request.game);
  if (room.tournament)
    throw new Refusal("not_allowed", "A tournament's game has no rematch. Enter for your next game.");
  if (!room.game?.isOver) throw new Refusal("not_allowed", "A rematch can start only when a game is over.");
  const { X, O } = room.seats;
  if (room.opponent === "computer") return startGame(room, room.seats, context);
  const asked = SYMBOLS.filter((symbol) => symbols.includes(symbol) || room.rematch?.includes(symbol));
  if (asked.length === SYMBOLS.length) return startGame(room, { X: O, O: X }, context);
  return room.rematch ? room : { ...room, rematch: asked };
}

/** Takes back the player's last move, and any reply to it. */
export function undo(room: Room, player: Identity, request: ParsedRequest<"undo">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player);
  if (request.version !== undefined && request.version !== room.version) {
    throw new Refusal("stale", "The board has changed since you asked to undo. Look again.");
  }
  const { moves } = gameWithHelp(room, player, "Undo");
  const ply = moves.findLastIndex((_, each) => symbols.includes(symbolAtPly(each)));
  if (ply < room.openingPlies) throw new Refusal("not_allowed", "You have no move to take back.");
  return advance({ ...room, assisted: true }, replay(room.engine, moves.slice(0, ply)), context);
}

/** The running game of a room where the player may have help. `help` names it, to open a sentence. */
export function gameWithHelp(room: Room, player: Identity, help: string): LazyGame {
  requireSeat(room, player);
  if (room.game?.isOver) throw gameOver(room);
  if (room.game && allowsHelp(room)) return room.game;
  throw new Refusal("not_allowed", `${help} is only for games against the computer, or at one keyboard.`);
}

function withKey(room: Room, player: Identity, key: string | undefined): Room {
  return key === undefined ? room : { ...room, keyClaims: [...(room.keyClaims ?? []), keyClaim(player.id, key)] };
}

function seatFor({ id, name }: Identity): Seat {
  return { id, name, wins: 0 };
}

function otherSeat(player: Identity, request: ParsedRequest<"create">): Seat | null {
  if (request.opponent === "local") return seatFor({ id: player.id, name: request.otherName ?? "Player 2" });
  if (request.opponent !== "computer") return null;
  return { id: null, name: COMPUTER_NAME, level: request.level ?? "medium", wins: 0 };
}

function requireSeat(room: Room, player: Identity): PlayerSymbol[] {
  const symbols = symbolsOf(room, player.id);
  if (symbols.length > 0) return symbols;
  throw new Refusal("not_a_player", `Only the players of room ${room.code} can do that.`);
}

function requireGame(room: Room, gameId: string | undefined): void {
  if (gameId === undefined || (room.game && gameId === room.gameId)) return;
  throw new Refusal("stale", "That request was meant for another game. Look at the room, then try again.");
}

function gameOver({ tournament }: Room): Refusal {
  const advice = tournament ? `Enter ${tournament} for your next game.` : "Ask for a rematch to play again.";
  return new Refusal("game_over", `The game is over. ${advice}`);
}

function playOrRefuse(game: Game, cell: Move): Game {
  try {
    return game.play(cell);
  } catch (error) {
    throw asMoveRefusal(error);
  }
}

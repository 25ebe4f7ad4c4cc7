// What each request does to a room. Each function is pure, returns the same room when there is nothing
// to change, and throws the first refusal that applies, in the protocol's order.

import { allowsHelp, levelName, type ParsedRequest, QUICK_MATCH_TURN_SECONDS } from "@tictactoe/shared/protocol";
import {
  Game,
  GameState,
  IllegalMoveException,
  type Move,
  opposite,
  type Pair,
  type PlayerSymbol,
  replay,
  SYMBOLS,
  symbolAtPly,
  toMove,
  toPair,
} from "@tictactoe/shared/rules";
import { COMPUTER_NAME, levelMove, pick, TAUNTS } from "../computer/computer-player.js";
import { needsSearch } from "../computer/strategies.js";
import type { Identity } from "../core/followers.js";
import type { ChangeContext } from "../core/services.js";
import { Refusal } from "../support/errors.js";
import {
  engineFor,
  isFinished,
  isRunning,
  isSeated,
  isStarted,
  isTimed,
  keyClaim,
  type Room,
  type RoomGame,
  type Seat,
  type StartedRoom,
  symbolsOf,
  symbolToMove,
} from "./room.js";
import { arrive, deadlineFor, stopClock, withoutIncrements } from "./timing.js";

/** Enough for both sides' offers of both kinds, at two plies. */
const OFFERS_REMEMBERED = 8;

/** A new room with its creator seated. */
export function open(code: string, player: Identity, request: ParsedRequest<"create">, context: ChangeContext): Room {
  const wish = request.symbol ?? (request.opponent === "anyone" ? "random" : "X");
  const symbol = wish === "random" ? pick(SYMBOLS, context.random) : wish;
  const [own, other] = [seatFor(player), otherSeat(player, request)];
  const room = withKey(emptyRoom(code, request), player, request.key);
  return startGame(room, symbol === "X" ? { X: own, O: other } : { X: other, O: own }, context, request.opening);
}

/** What is chosen when a room is opened, by a request or by a tournament. */
interface RoomChoices extends Partial<Pick<Room, "tournament" | "private" | "turnSeconds" | "clock" | "startSeconds">> {
  readonly opponent: Room["opponent"];
  readonly rules?: Partial<Room["rules"]>;
}

/** A room that has no players yet, and has not been stored. */
export function emptyRoom(code: string, choices: RoomChoices): Room {
  const { opponent, clock } = choices;
  // Every field is here from the start: a room that keeps one shape is much cheaper to copy.
  return {
    code,
    version: 0,
    updatedAt: 0,
    opponent,
    tournament: choices.tournament,
    private: choices.private ?? false,
    turnSeconds: choices.turnSeconds ?? (opponent === "anyone" && !clock ? QUICK_MATCH_TURN_SECONDS : null),
    clock,
    startSeconds: choices.startSeconds || undefined,
    rules: engineFor(choices.rules).rules,
    players: { X: null, O: null },
    draws: 0,
    game: null,
    keyClaims: undefined,
    openingPlies: undefined,
    awaited: undefined,
    timeLeftMs: undefined,
    turnEndsAt: undefined,
    extraMs: undefined,
  };
}

/** Returns a player to their own seat, or gives them the free one. */
export function join(room: Room, player: Identity, context: ChangeContext): Room {
  if (isSeated(room, player.id)) return room;
  const free = SYMBOLS.find((symbol) => room.players[symbol] === null);
  if (!free) throw new Refusal("room_full", `Both seats in room ${room.code} are taken. You can watch it instead.`);
  return startGame(room, { ...room.players, [free]: seatFor(player) }, context);
}

/** `join`, for a quick match. The room takes the greater `startSeconds`, so that a program can meet a person. */
export function joinMatch(
  room: Room,
  player: Identity,
  request: ParsedRequest<"create">,
  context: ChangeContext,
): Room {
  if (isSeated(room, player.id)) return room;
  const startSeconds = Math.max(room.startSeconds ?? 0, request.startSeconds ?? 0) || undefined;
  return join({ ...withKey(room, player, request.key), startSeconds }, player, context);
}

/** Places the player's symbol. */
export function move(room: Room, player: Identity, request: ParsedRequest<"move">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player, request.game);
  if (isRepeatedMove(room, player, request)) return room;
  if (request.ply !== undefined && request.ply !== (room.game?.moves.length ?? 0)) {
    throw new Refusal("stale", "The board has changed since that move was chosen. Look again, then move.");
  }
  if (!isStarted(room)) throw new Refusal("not_your_turn", "The room is still waiting for an opponent.");
  const symbol = symbolToMove(room);
  if (!symbol) throw gameOver(room);
  if (!symbols.includes(symbol)) throw new Refusal("not_your_turn", `It is ${symbol}'s turn. Wait for yours.`);
  const played = playOrRefuse(gameIn(room), request);
  const attended = room.awaited ? arrive(room, [player.id], context) : room;
  return advance(stopClock(attended, context, room.clock?.increment), played, context);
}

/** Whether the room's game already holds this very move, made by this player. */
export function isRepeatedMove(room: Room, player: Identity, { row, col, ply }: ParsedRequest<"move">): boolean {
  if (ply === undefined) return false;
  const played = room.game?.moves[ply];
  return played?.[0] === row && played[1] === col && room.players[symbolAtPly(ply)]?.id === player.id;
}

/** Gives the game to the other side. Whoever holds both seats resigns for the side to move. */
export function resign(room: Room, player: Identity, request: ParsedRequest<"resign">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player, request.game);
  if (!isStarted(room)) throw new Refusal("not_allowed", "There is no game to resign yet. Leave the room to close it.");
  const symbol = symbolToMove(room);
  if (!symbol) return room;
  const loser = symbols.includes(symbol) ? symbol : opposite(symbol);
  return finish(room, gameIn(room).forfeit(loser), { reason: "resigned", fault: request.fault }, context);
}

/** Resigns for an entrant who has been withdrawn. It changes nothing if that game is over, or is not there. */
export function resignFor(room: Room, player: Identity, gameId: string, context: ChangeContext): Room {
  const after = room.game?.id === gameId ? resign(room, player, { type: "resign", room: room.code }, context) : room;
  return after === room || !after.game ? room : { ...after, game: { ...after.game, withdrawn: true } };
}

/** Takes back the player's last move, and any reply to it. */
export function undo(room: Room, player: Identity, request: ParsedRequest<"undo">, context: ChangeContext): Room {
  const symbols = requireSeat(room, player);
  if (request.version !== undefined && request.version !== room.version) {
    throw new Refusal("stale", "The board has changed since you asked to undo. Look again.");
  }
  const started = { ...room, game: gameWithHelp(room, player, "Undo") };
  return takeBack(started, lastOwnPly(started, symbols), context);
}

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

/** The ply of the last move that some symbols made, after the opening. It refuses if there is none. */
function lastOwnPly(room: StartedRoom, symbols: readonly PlayerSymbol[]): number {
  if (!hasMoved(room, symbols)) throw new Refusal("not_allowed", "You have no move to take back.");
  return room.game.moves.findLastIndex((_, ply) => symbols.includes(symbolAtPly(ply)));
}

/** Returns the game to an earlier ply. The time that has been used stays used. */
function takeBack(room: StartedRoom, ply: number, context: ChangeContext): Room {
  const earlier = replay(engineFor(room.rules), room.game.moves.slice(0, ply));
  const stopped = stopClock({ ...room, game: { ...room.game, assisted: true } }, context);
  return advance(withoutIncrements(stopped, ply), earlier, context);
}

/** Refuses unless the player may close the room with no result. `present` is the players who are there. */
export function checkDiscard(
  room: Room,
  player: Identity,
  gameId: string | undefined,
  present: readonly string[],
): void {
  const symbols = requireSeat(room, player, gameId);
  if (!isStarted(room)) return;
  if (isFinished(room)) throw gameOver(room);
  if (room.tournament) throw new Refusal("not_allowed", "A tournament's game cannot be discarded. Play it, or resign.");
  if (hasMoved(room, symbols)) throw new Refusal("not_allowed", "You have moved in this game. Play on, or resign.");
  if (isTimed(room) && !room.awaited && !allowsHelp(room)) {
    throw new Refusal("not_allowed", "You have both come to this game, and its clock is running. Play on, or resign.");
  }
  if (present.some((id) => hasMoved(room, symbolsOf(room, id)))) {
    throw new Refusal("not_allowed", "Your opponent has moved, and is waiting for you. Play on, or resign.");
  }
}

function hasMoved({ game, openingPlies = 0 }: StartedRoom, symbols: readonly PlayerSymbol[]): boolean {
  return game.moves.some((_, ply) => ply >= openingPlies && symbols.includes(symbolAtPly(ply)));
}

/** Marks the game that a hint was worked out for as assisted. */
export function hint(room: Room, player: Identity, gameId: string): Room {
  requireSeat(room, player, gameId);
  const game = gameWithHelp(room, player, "A hint");
  return game.assisted ? room : { ...room, game: { ...game, assisted: true } };
}

/** The running game of a room where the player may have help. `help` names it, to open a sentence. */
export function gameWithHelp(room: Room, player: Identity, help: string): RoomGame {
  requireSeat(room, player);
  if (isFinished(room)) throw gameOver(room);
  if (room.game && allowsHelp(room)) return room.game;
  throw new Refusal("not_allowed", `${help} is only for games against the computer, or at one keyboard.`);
}

/** Seats the players and, if there are two, starts their game. */
export function startGame(
  room: Room,
  players: Room["players"],
  context: ChangeContext,
  opening: readonly Pair[] = [],
): Room {
  if (!players.X || !players.O) return { ...room, players };
  const start = replay(engineFor(room.rules), opening);
  // A tournament's opening helps neither side, since the players did not choose it.
  const assisted = (opening.length > 0 && !room.tournament) || undefined;
  const game = toRoomGame(start, { id: context.newGameId(context.now), assisted });
  const timeLeftMs = room.clock && { X: 1000 * room.clock.seconds, O: 1000 * room.clock.seconds };
  return advance({ ...room, players, game, openingPlies: opening.length || undefined, timeLeftMs }, start, context);
}

/** Puts a position in the room. If the computer can reply at once it does so here, so that both moves cost one write. */
export function advance(room: StartedRoom, game: Game, context: ChangeContext): Room {
  if (!game.turn) return finish(room, game, { reason: game.reason ?? undefined }, context);
  const level = room.players[game.turn]?.level;
  if (level && !needsSearch(level, game.engine)) {
    return advance(room, game.play(levelMove(game, level, undefined, context.random)), context);
  }
  const turnEndsAt = deadlineFor(room, game.moves.length, context);
  return { ...room, game: toRoomGame(game, room.game), turnEndsAt, extraMs: undefined };
}

/** Puts a finished game in the room, and scores it. */
export function finish(
  room: StartedRoom,
  game: Game,
  ending: Partial<Pick<RoomGame, "reason" | "fault" | "state">>,
  context: ChangeContext,
): Room {
  const symbol = game.winner?.symbol;
  const winner = symbol && room.players[symbol];
  const taunt = winner?.level && pick(TAUNTS, context.random);
  return {
    ...stopClock(room, context),
    awaited: undefined,
    players: symbol && winner ? { ...room.players, [symbol]: { ...winner, wins: winner.wins + 1 } } : room.players,
    draws: room.draws + (winner ? 0 : 1),
    game: Object.assign(toRoomGame(game, room.game), ending, { line: game.winningLine?.map(toPair), taunt }),
    turnEndsAt: undefined,
    extraMs: undefined,
  };
}

/** A room's running game, for the rules to work on. */
export function gameIn({ rules, game }: StartedRoom): Game {
  return Game.resume(engineFor(rules), game.board, game.moves.map(toMove));
}

/** The game after a move. Throws `illegal_move`. */
export function playOrRefuse(game: Game, cell: Move): Game {
  try {
    return game.play(cell);
  } catch (error) {
    throw error instanceof IllegalMoveException ? new Refusal("illegal_move", error.message) : error;
  }
}

/** A seat for a human. */
export function seatFor({ id, name }: Identity): Seat {
  return { id, name, wins: 0 };
}

function toRoomGame(
  { board, moves, state }: Game,
  { id, assisted, offered }: Pick<RoomGame, "id" | "assisted" | "offered">,
): RoomGame {
  return { id, board: board.toRows(), moves: moves.map(toPair), state, assisted, offered };
}

function withKey(room: Room, player: Identity, key: string | undefined): Room {
  return key === undefined ? room : { ...room, keyClaims: [...(room.keyClaims ?? []), keyClaim(player.id, key)] };
}

function otherSeat(player: Identity, request: ParsedRequest<"create">): Seat | null {
  if (request.opponent === "local") return seatFor({ id: player.id, name: request.otherName ?? "Player 2" });
  if (request.opponent !== "computer") return null;
  return { id: null, name: COMPUTER_NAME, level: levelName(request.level ?? "medium"), wins: 0 };
}

/** The player's symbols. It refuses anybody who has none, and then a request that names another game. */
function requireSeat(room: Room, player: Identity, gameId?: string): PlayerSymbol[] {
  const symbols = symbolsOf(room, player.id);
  if (symbols.length === 0) throw new Refusal("not_a_player", `Only the players of room ${room.code} can do that.`);
  if (gameId === undefined || gameId === room.game?.id) return symbols;
  throw new Refusal("stale", "That request was meant for another game. Look at the room, then try again.");
}

function gameOver({ tournament }: Room): Refusal {
  const advice = tournament ? `Enter ${tournament} for your next game.` : "Ask for a rematch to play again.";
  return new Refusal("game_over", `The game is over. ${advice}`);
}

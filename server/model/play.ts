// How a game moves a room along, once a request has been allowed.
import { type Game, type Pair, replay } from "@tictactoe/shared/rules";
import { ComputerPlayer } from "../computer/computer-player.js";
import type { Random } from "../computer/random.js";
import { needsSearch } from "../computer/strategies.js";
import { type Room, type Seats, turnMs } from "../rooms/room.js";
import { LazyGame } from "./lazy-game.js";

/** The time and the randomness that a change may use. They are handed in, so that changes are pure. */
export interface ChangeContext {
  /** The wall time. */
  readonly now: number;
  /** The time that turns are measured in. */
  readonly gameTime: number;
  readonly random: Random;
  readonly newGameId: (now: number) => string;
}

/** Seats the players and, if there are two, starts their game. */
export function startGame(room: Room, seats: Seats, context: ChangeContext, opening: readonly Pair[] = []): Room {
  if (!seats.X || !seats.O) return { ...room, seats };
  const fresh: Room = {
    ...room,
    seats,
    gameId: context.newGameId(context.now),
    reason: undefined,
    fault: undefined,
    taunt: undefined,
    rematch: undefined,
    openingPlies: opening.length,
    assisted: opening.length > 0 || undefined,
  };
  return advance(fresh, replay(room.engine, opening), context);
}

/** Puts a game in the room. If the computer can reply at once it does so here, so that both moves cost one write. */
export function advance(room: Room, game: Game, context: ChangeContext): Room {
  if (!game.turn) return finish(room, game, game.winner ? "line" : "full", context);
  const level = room.seats[game.turn]?.level;
  if (level && !needsSearch(level, game.engine)) {
    const reply = new ComputerPlayer(game.turn, level, context.random).generateMove(game.board, game.engine);
    return advance(room, game.play(reply), context);
  }
  const running = LazyGame.of(game);
  const turnEndsAt = !level && room.turnSeconds ? context.gameTime + turnMs(room, running) : undefined;
  return { ...room, game: running, turnEndsAt, extraMs: undefined };
}

/** Puts a finished game in the room, and scores it. */
export function finish(room: Room, game: Game, reason: string, context: ChangeContext): Room {
  const ended: Room = { ...room, game: LazyGame.of(game), reason, turnEndsAt: undefined, extraMs: undefined };
  const symbol = game.winner?.symbol;
  const winner = symbol && room.seats[symbol];
  if (!winner) return { ...ended, draws: room.draws + 1 };
  const seats = { ...room.seats, [symbol]: { ...winner, wins: winner.wins + 1 } };
  const taunt = winner.level && new ComputerPlayer(symbol, winner.level, context.random).taunt();
  return { ...ended, seats, taunt };
}

// How a game moves a room along, once a request has been allowed. Pure: time and chance are handed in.
import type { Game, Move } from "@tictactoe/shared/rules";
import { ComputerPlayer } from "../computer/computer-player.js";
import type { Random } from "../computer/random.js";
import { needsSearch } from "../computer/strategies.js";
import { gameFor, type Room, type Seats } from "./room.js";

/** Everything that a change may know besides the room. */
export interface Moment {
  readonly now: number;
  readonly random: Random;
  readonly newGameId: (now: number) => string;
}

/** Seats the players and, if there are two, starts their game. */
export function startGame(room: Room, seats: Seats, moment: Moment, opening: readonly Move[] = []): Room {
  const game = gameFor(seats, room.engine)?.playAll(opening);
  if (!game) return { ...room, seats };
  const gameId = moment.newGameId(moment.now);
  const [openingPlies, assisted] = [opening.length, opening.length > 0 || undefined];
  const fresh = {
    ...room,
    seats,
    gameId,
    reason: undefined,
    taunt: undefined,
    rematch: undefined,
    openingPlies,
    assisted,
  };
  return advance(fresh, game, moment);
}

/** Puts a game in the room. An instant reply of the computer's is folded in, so that both moves cost one write. */
export function advance(room: Room, game: Game, moment: Moment): Room {
  if (!game.turn) return finish(room, game, game.winner ? "line" : "full", moment);
  const level = room.seats[game.turn]?.level;
  if (!level) return { ...room, game, turnEndsAt: room.turnSeconds ? moment.now + room.turnSeconds * 1000 : undefined };
  if (needsSearch(level, game.engine)) return { ...room, game, turnEndsAt: undefined };
  const reply = new ComputerPlayer(game.turn, level, moment.random).generateMove(game.board, game.engine);
  return advance(room, game.play(reply), moment);
}

/** Puts a finished game in the room, and scores it. */
export function finish(room: Room, game: Game, reason: string, moment: Moment): Room {
  const symbol = game.winner?.symbol;
  const winner = symbol && room.seats[symbol];
  if (!winner) return { ...room, game, reason, turnEndsAt: undefined, draws: room.draws + 1 };
  const seats = { ...room.seats, [symbol]: { ...winner, wins: winner.wins + 1 } };
  const taunt = winner.level && new ComputerPlayer(symbol, winner.level, moment.random).taunt();
  return { ...room, game, reason, turnEndsAt: undefined, seats, taunt };
}

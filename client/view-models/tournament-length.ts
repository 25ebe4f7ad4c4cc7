// Roughly how long people take over a tournament, for an organiser who is choosing its format.
import { type GameClock, usualRounds } from "@tictactoe/shared/protocol";
import type { Rules } from "@tictactoe/shared/rules";

// These are assumptions about people, not measurements.
const SECONDS_A_MOVE = 5;
const SECONDS_BETWEEN_GAMES = 20;
const MOST_MOVES = 50;
const SHARE_OF_CELLS_TAKEN = 0.8;
/** A Swiss round lasts as long as its slowest pair. */
const SLOWEST_PAIR = 1.5;

/** What an organiser has chosen so far, and how many are playing for how many minutes. */
export interface Plan {
  readonly players: number;
  readonly minutes: number;
  readonly games: number;
  readonly rounds?: number;
  readonly rules: Rules;
  readonly clock?: GameClock;
}

/** The minutes that a round-robin and a Swiss take, the Swiss's rounds, and each player's games in an arena. */
export function lengthsOf(plan: Plan): { roundRobin: number; swiss: number; rounds: number; arenaGames: number } {
  const { players, minutes, games, rules, clock } = plan;
  const moves = Math.min(MOST_MOVES, SHARE_OF_CELLS_TAKEN * rules.rows * rules.cols);
  const mostSeconds = clock ? 2 * clock.seconds + moves * clock.increment : Infinity;
  const gameMinutes = (Math.min(moves * SECONDS_A_MOVE, mostSeconds) + SECONDS_BETWEEN_GAMES) / 60;
  // With an odd number, each sits out once.
  const allRounds = players - 1 + (players % 2);
  const rounds = Math.min(allRounds, plan.rounds ?? usualRounds(players));
  return {
    roundRobin: Math.ceil(allRounds * games * gameMinutes),
    swiss: Math.ceil(rounds * games * gameMinutes * SLOWEST_PAIR),
    rounds,
    arenaGames: Math.max(1, Math.floor(minutes / gameMinutes)),
  };
}

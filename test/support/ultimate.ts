import { Game, RulesEngine } from "@tictactoe/shared/rules";
import { seeded } from "./cells.js";

export const ULTIMATE = { variant: "ultimate" };

export const newUltimate = () => Game.start(undefined, undefined, new RulesEngine(ULTIMATE));

export const pairsOf = (game) => game.moves.map(({ row, col }) => [row, col]);

/** Every position of a seeded game of random moves, from the first to the last. */
export function randomGame(seed) {
  const random = seeded(seed);
  const games = [newUltimate()];
  for (let moves = games[0].validMoves(); moves.length > 0; moves = games.at(-1).validMoves()) {
    games.push(games.at(-1).play(moves[Math.floor(random() * moves.length)]));
  }
  return games;
}

/** The first position that matches, in seeded games. */
export function findPosition(matches) {
  for (let seed = 1; seed < 500; seed++) {
    const found = randomGame(seed).find(matches);
    if (found) return found;
  }
  throw new Error("No seeded game has such a position.");
}

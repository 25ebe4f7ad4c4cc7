import { RulesEngine, replay } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { openings } from "../../server/computer/openings.js";
import { recordView } from "../../server/rooms/view.js";
import { decodeTournament, encodeTournament } from "../../server/tournaments/stored.js";
import { rowOf } from "../support/rooms.js";
import { TournamentRun } from "./model/tournament-run.js";

function first(count, rules, seed = 1) {
  const found = [];
  for (const opening of openings(new RulesEngine(rules), seed)) if (found.push(opening) === count) break;
  return found;
}

/** 1, 0 or -1 for the side to move, by trying every line of play. */
function bestResult(game, known) {
  if (game.isOver) return game.winner ? -1 : 0;
  const key = String(game.board.toRows());
  if (!known.has(key))
    known.set(key, Math.max(...game.validMoves().map((move) => 0 - bestResult(game.play(move), known))));
  return known.get(key);
}

test.each([{}, { rows: 4 }, { rows: 3, cols: 20 }, { rows: 15 }, { rows: 20, inARow: 20 }, { variant: "ultimate" }])(
  "on %j they are short, legal and all different, and the seed decides them",
  (rules) => {
    const found = first(100, rules);
    const games = found.map((opening) => replay(new RulesEngine(rules), opening));
    expect(new Set(games.map(({ board }) => String(board))).size).toBe(100);
    expect(games.filter((game) => game.moves.length < 2 || game.moves.length > 4 || game.isOver)).toEqual([]);
    expect(first(100, rules)).toEqual(found);
    expect(first(100, rules, 2)).not.toEqual(found);
  },
);

test("on 3×3 they run out, and each is drawn with best play", () => {
  const known = new Map();
  const results = first(Infinity, {}).map((opening) => bestResult(replay(new RulesEngine(), opening), known));
  expect(new Set(results)).toEqual(new Set([0]));
});

/** The rooms of the first games of two entrants. The tournament goes through its stored form before each. */
function gamesOf(options, count) {
  const run = new TournamentRun(options).enter(0, 1).start();
  for (let played = 0; played < count; played++) {
    run.tournament = decodeTournament(rowOf(run.tournament, encodeTournament(run.tournament)));
    run.end(run.enter(0, 1).pair()[0], "X");
  }
  return run.finished;
}

test("a pair plays each opening once with each as X, and that is not assistance", () => {
  const rooms = gamesOf({ games: 20, openings: "balanced" }, 20).map(recordView);
  expect(new Set(rooms.map(({ moves }) => String(moves))).size).toBe(10);
  for (let at = 0; at < 20; at += 2) {
    expect([rooms[at + 1].moves, rooms[at + 1].players.X.id]).toEqual([rooms[at].moves, rooms[at].players.O.id]);
  }
  expect(rooms.filter(({ assisted }) => assisted)).toEqual([]);
});

test("an arena gives each game an opening of its own, and by default there is none", () => {
  const arena = gamesOf({ format: "arena", rules: { rows: 15 }, openings: "balanced" }, 4);
  expect(new Set(arena.map(({ game }) => String(game.moves))).size).toBe(4);
  expect(gamesOf({}, 1)[0].game.moves).toEqual([]);
});

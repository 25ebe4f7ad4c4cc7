// Fits the weights of five in a row to self-play, and rewrites server/computer/five/weights.ts.
//
//   node bench/strength/fit-weights.js play SECONDS NODES SEED > games.jsonl
//   node bench/strength/fit-weights.js fit games.jsonl...
//
// The values are a logistic regression of quiet positions on their games' results. The priorities are a softmax
// regression on the moves that the search chose. Build, play again with the new weights, and repeat while a match gains.
import fs from "node:fs";
import { FEATURES, featuresOf, POINTS_PER_LOGIT, VALUE_BITS } from "../../server/dist/computer/five/evaluation.js";
import { Threat } from "../../server/dist/computer/five/patterns.js";
import { Position } from "../../server/dist/computer/five/position.js";
import { Search } from "../../server/dist/computer/five/search.js";
import { WEIGHTS } from "../../server/dist/computer/five/weights.js";

const BOARD = { rows: 15, cols: 15 };
const MOST_PLIES = 90;
/** A result is noisy, so each step back from it mixes in this share of the search's own score, as in TD(λ). */
const SEARCH_SHARE = 0.2;
/** This share of moves is drawn from the most promising few, since a search meets positions that good play does not. */
const EXPLORATION = 0.12;
const BATCH = 256;

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const freeCells = (position) => [...Array(position.cells).keys()].filter((cell) => position.isFree(cell));
const isQuiet = (position) => [0, 1].every((side) => position.countFrom(side, Threat.WINNING_FOUR) === 0);

/** One game from a few random stones. It ends once it is proved. `result` is X's score. */
function selfPlay(nodes, random) {
  const position = new Position(BOARD, 5);
  const search = new Search(position, 14);
  const any = (count) => Math.floor(random() * count);
  const [top, left, stones] = [any(9), any(9), 3 + any(5)];
  const [cells, searches] = [[], []];
  while (cells.length < MOST_PLIES) {
    const found = cells.length < stones ? undefined : search.run({ nodes });
    if (["win", "loss"].includes(found?.outcome))
      return { cells, searches, result: Number(found.score > 0 === (position.turn === 0)) };
    const explores = found && isQuiet(position) && random() < EXPLORATION;
    let cell = found?.cell ?? position.cellOf({ row: top + any(7), col: left + any(7) });
    if (explores) cell = freeCells(position).sort((a, b) => position.priorityOf(b) - position.priorityOf(a))[any(8)];
    if (!position.isFree(cell)) continue;
    cells.push(cell);
    searches.push(found && [found.cell, found.nodes > 1 ? found.score : 0]);
    position.play(cell);
  }
  return { cells, searches, result: 0.5 };
}

/** Calls `visit` with each quiet position, the move that the search chose there, and the mover's expected score. */
function eachQuietPosition({ cells, searches, result }, visit) {
  const targets = [];
  for (let ply = cells.length - 1, later = result; ply >= 0 && searches[ply]; ply--) {
    const [chosen, score] = searches[ply];
    const own = sigmoid((ply % 2 ? -score : score) / POINTS_PER_LOGIT);
    // A forced move's score was not searched, and what followed another move than the search's says nothing of this position.
    if (chosen !== cells[ply]) later = own;
    else if (score !== 0) later = SEARCH_SHARE * own + (1 - SEARCH_SHARE) * later;
    targets[ply] = ply % 2 ? 1 - later : later;
  }
  const position = new Position(BOARD, 5);
  for (const [ply, cell] of cells.entries()) {
    if (searches[ply] && isQuiet(position)) visit(position, searches[ply][0], targets[ply]);
    position.play(cell);
  }
}

/** Adam, over samples for which `addGradient` adds to a gradient and returns a loss. */
function minimise(start, samples, addGradient, { rate, steps, scale }) {
  const weights = Float64Array.from(start, (points) => points / scale);
  const [gradient, mean, square] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const random = seeded(1);
  let loss = 0;
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    let sum = 0;
    for (let count = 0; count < BATCH; count++)
      sum += addGradient(samples[Math.floor(random() * samples.length)], weights, gradient);
    loss = 0.99 * loss + (0.01 * sum) / BATCH;
    for (const [at, slope] of gradient.entries()) {
      mean[at] = 0.9 * mean[at] + 0.1 * slope;
      square[at] = 0.999 * square[at] + 0.001 * slope ** 2;
      weights[at] -= (rate * (1 - step / steps) * mean[at]) / (Math.sqrt(square[at] / (1 - 0.999 ** step)) + 1);
    }
  }
  console.error(`${samples.length} samples, loss ${loss.toFixed(4)}`);
  const points = Array.from(weights, (weight) => Math.round(weight * scale));
  return [points.slice(0, FEATURES), points.slice(FEATURES)];
}

function valueGradient({ counts, target }, weights, gradient) {
  let logit = 0;
  for (let at = 0; at < counts.length; at++) logit += counts[at] * weights[at];
  const chance = sigmoid(logit);
  for (let at = 0; at < counts.length; at++) gradient[at] += (chance - target) * counts[at];
  return (chance - target) ** 2;
}

/** `features` has those of each free cell in turn, and `ends` says where each cell's end. */
function priorityGradient({ features, ends, chosen }, weights, gradient) {
  const odds = new Float64Array(ends.length);
  let total = 0;
  for (let cell = 0, at = 0; cell < ends.length; cell++) {
    let logit = 0;
    while (at < ends[cell]) logit += weights[features[at++]];
    odds[cell] = Math.exp(logit);
    total += odds[cell];
  }
  for (let cell = 0, at = 0; cell < ends.length; cell++) {
    while (at < ends[cell]) gradient[features[at++]] += odds[cell] / total - Number(cell === chosen);
  }
  return -Math.log(odds[chosen] / total);
}

function fit(games) {
  const known = Array.from({ length: 1 << 16 }, (_, code) => featuresOf(code));
  const [values, choices] = [[], []];
  for (const game of games) {
    eachQuietPosition(game, (position, played, target) => {
      const counts = new Int16Array(2 * FEATURES);
      const [features, ends] = [[], []];
      let chosen;
      for (let cell = 0; cell < position.cells; cell++) {
        if (!position.isFree(cell)) continue;
        if (cell === played) chosen = ends.length;
        for (const side of [0, 1]) {
          for (const at of known[position.codeAt(cell, position.turn ^ side)]) {
            counts[at + side * FEATURES] += side ? -1 : 1;
            features.push(at + side * FEATURES);
          }
        }
        ends.push(features.length);
      }
      values.push({ counts, target });
      choices.push({ features: Uint8Array.from(features), ends: Uint16Array.from(ends), chosen });
    });
  }
  const [ownValue, otherValue] = minimise([...WEIGHTS.ownValue, ...WEIGHTS.otherValue], values, valueGradient, {
    rate: 0.001,
    steps: 12_000,
    scale: POINTS_PER_LOGIT << VALUE_BITS,
  });
  const start = [...WEIGHTS.ownPriority, ...WEIGHTS.otherPriority];
  const [ownPriority, otherPriority] = minimise(start, choices.slice(0, 100_000), priorityGradient, {
    rate: 0.03,
    steps: 1200,
    scale: POINTS_PER_LOGIT,
  });
  return { ownValue, otherValue, ownPriority, otherPriority };
}

const [command, ...rest] = process.argv.slice(2);
if (command === "play") {
  const [seconds, nodes, seed] = rest.map(Number);
  const random = seeded(seed);
  while (process.uptime() < seconds) console.log(JSON.stringify(selfPlay(nodes, random)));
} else {
  const games = rest.flatMap((file) =>
    fs
      .readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  const lists = Object.entries(fit(games)).map(([name, list]) => `  ${name}: [${list.join(", ")}],\n`);
  const heading = "// Written by bench/strength/fit-weights.js. `featuresOf` gives the order of each list.\n";
  const file = new URL("../../server/computer/five/weights.ts", import.meta.url);
  fs.writeFileSync(file, `${heading}export const WEIGHTS = {\n${lists.join("")}};\n`);
}

// Fits the weights of five in a row to self-play, and rewrites server/computer/five/weights.ts.
//
//   node bench/strength/fit-weights.js play SECONDS SEED > samples.jsonl
//   node bench/strength/fit-weights.js fit samples.jsonl...
//
// A sample is a quiet position that a search met during self-play, with what a search of its own finds there. Weights
// that are fitted to the games' own positions play worse, since a search mostly judges positions that good play avoids.
// The values are a logistic regression on the samples' scores, and the priorities a softmax regression on their best
// moves. Build, play again with the new weights, and repeat while a match gains.
import fs from "node:fs";
import { FEATURES, featuresOf, POINTS_PER_LOGIT, VALUE_BITS } from "../../server/dist/computer/five/evaluation.js";
import { MoveLists } from "../../server/dist/computer/five/moves.js";
import { CLOSED_ONE, CLOSED_TWO, Threat } from "../../server/dist/computer/five/patterns.js";
import { Position } from "../../server/dist/computer/five/position.js";
import { Search } from "../../server/dist/computer/five/search.js";
import { PROVED, ThreatSearch } from "../../server/dist/computer/five/threats.js";
import { WEIGHTS } from "../../server/dist/computer/five/weights.js";

const BOARD = { rows: 15, cols: 15 };
const MOST_PLIES = 45;
/** The positions that a search visits: for a move of a game, and for a sample. */
const NODES = { move: 4000, sample: 2000 };
const SAMPLES_PER_MOVE = 5;
const BATCH = 256;

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const isQuiet = (position) => [0, 1].every((side) => position.countFrom(side, Threat.WINNING_FOUR) === 0);

/** It keeps the moves that led to each quiet position that a search has estimated. */
class RecordingPosition extends Position {
  moves = [];
  estimated = [];

  constructor(cells) {
    super(BOARD, 5);
    for (const cell of cells) this.play(cell);
  }

  get lead() {
    if (isQuiet(this)) this.estimated.push([...this.moves]);
    return super.lead;
  }

  play(cell) {
    this.moves.push(cell);
    super.play(cell);
  }

  takeBack() {
    this.moves.pop();
    super.takeBack();
  }
}

/** The samples of one game from a few random stones. It ends once it is proved. */
function* selfPlay(random) {
  const any = (count) => Math.floor(random() * count);
  const [top, left] = [2 + any(5), 2 + any(5)];
  const stones = Array.from({ length: 3 + any(2) }, () => (top + any(7)) * BOARD.cols + left + any(7));
  const position = new RecordingPosition(new Set(stones));
  while (position.stones < MOST_PLIES) {
    const { cell, outcome } = new Search(position, 13).run({ nodes: NODES.move }, true);
    if (outcome !== "unknown") return;
    const estimated = position.estimated.splice(0);
    for (let count = 0; count < Math.min(SAMPLES_PER_MOVE, estimated.length); count++) {
      const cells = estimated[any(estimated.length)];
      const sample = new RecordingPosition(cells);
      // The search finds a win by fours for itself, and so needs no estimate of one.
      if (new ThreatSearch(sample, new MoveLists(sample), 6, () => false).byFours()) continue;
      const { score, cell: best } = new Search(sample, 12).run({ nodes: NODES.sample });
      yield { cells, score, best };
    }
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
  return [points.slice(0, FEATURES), points.slice(FEATURES, 2 * FEATURES), points[2 * FEATURES]];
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

function fit(samples) {
  const known = Array.from({ length: 1 << 16 }, (_, code) => featuresOf(code));
  const [values, choices] = [[], []];
  for (const { cells, score, best } of samples) {
    const position = new RecordingPosition(cells);
    // The last count is the tempo's, which is in whole points.
    const counts = new Int16Array(2 * FEATURES + 1).fill(1 << VALUE_BITS, -1);
    const [features, ends] = [[], []];
    let chosen;
    for (let cell = 0; cell < position.cells; cell++) {
      if (!position.isFree(cell)) continue;
      if (cell === best) chosen = ends.length;
      for (const side of [0, 1]) {
        for (const at of known[position.codeAt(cell, position.turn ^ side)]) {
          // A line with no stone has no value, or the estimate would depend on the size of the board.
          if (at >= CLOSED_TWO - CLOSED_ONE) counts[at + side * FEATURES] += side ? -1 : 1;
          features.push(at + side * FEATURES);
        }
      }
      ends.push(features.length);
    }
    values.push({ counts, target: sigmoid(score / POINTS_PER_LOGIT) });
    if (score > -PROVED) choices.push({ features: Uint8Array.from(features), ends: Uint16Array.from(ends), chosen });
  }
  const before = [...WEIGHTS.ownValue, ...WEIGHTS.otherValue, WEIGHTS.tempo];
  const [ownValue, otherValue, tempo] = minimise(before, values, valueGradient, {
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
  return { tempo, ownValue, otherValue, ownPriority, otherPriority };
}

const [command, ...rest] = process.argv.slice(2);
if (command === "play") {
  const [seconds, seed] = rest.map(Number);
  const random = seeded(seed);
  while (process.uptime() < seconds) for (const sample of selfPlay(random)) console.log(JSON.stringify(sample));
} else {
  const samples = rest.flatMap((file) =>
    fs
      .readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  const lists = Object.entries(fit(samples)).map(([name, weights]) => `  ${name}: ${JSON.stringify(weights)},\n`);
  const heading = "// Written by bench/strength/fit-weights.js. `featuresOf` gives the order of each list.\n";
  const file = new URL("../../server/computer/five/weights.ts", import.meta.url);
  fs.writeFileSync(file, `${heading}\nexport const WEIGHTS = {\n${lists.join("")}};\n`);
}

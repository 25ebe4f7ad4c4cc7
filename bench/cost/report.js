// For each measurement, a function that writes its figures as Markdown.
import { COMPARED } from "./crowds.js";
import { HEAVY_CONNECTIONS } from "./fairness.js";
import { LOADS } from "./heavy-loads.js";
import { FAST, SLOW } from "./paced.js";

const NAMES = {
  bare: "bare `ws`",
  ours: "tictactoe-rooms",
  released: "Its release 1.0.0",
  colyseus: "Colyseus, flushing",
  redis: "tictactoe-rooms, on Redis",
};
const SECONDS_PER_MOVE = 5;

const rounded = (value, digits = 3) => Number(value.toPrecision(digits)).toLocaleString("en");
const against = (value, yardstick) => `${rounded(value)} (${(value / yardstick).toFixed(2)}×)`;
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** A server's CPU is its ratio to the bare `ws` that ran beside it, times the mean of all the runs of bare `ws`. */
function moves(paced) {
  const cpuCell = (name, rate) => {
    const yardsticks = Object.values(paced).flatMap((each) => each[rate]?.bareCpu ?? []);
    const mean = yardsticks.reduce((sum, each) => sum + each) / yardsticks.length;
    if (name === "bare") return rounded(mean);
    const own = paced[name][rate];
    if (!own) return "";
    const scale = mean / own.bareCpu;
    return against(own.cpu * scale, mean) + (own.storeCpu ? `, and Redis ${rounded(own.storeCpu * scale)}` : "");
  };
  const row = ([name, { p50, p99 }]) => [
    NAMES[name],
    cpuCell(name, SLOW),
    cpuCell(name, FAST),
    rounded(p50),
    rounded(p99),
  ];
  const cpuHeads = [SLOW, FAST].map((rate) => `CPU at ${rounded(rate)} a second, µs`);
  return table(["Server", ...cpuHeads, "Wait, p50, ms", "Wait, p99, ms"], Object.entries(paced).map(row));
}

function nodes({ redis }) {
  const row = (name, cpu) => {
    const movesPerSecond = 1e6 / cpu / 2;
    return [name, rounded(movesPerSecond, 2), rounded(movesPerSecond * SECONDS_PER_MOVE, 2)];
  };
  return table(
    ["At half of one core", "Moves a second", `Players, at a move each ${SECONDS_PER_MOVE} s`],
    [row("A node", redis[FAST].cpu), row("Redis", redis[FAST].storeCpu)],
  );
}

function storage({ ours, redis }) {
  const row = (name, figures) => [name, rounded(figures[FAST].gameBytes, 2)];
  const rows = [row("SQLite's file", ours), ...(redis ? [row("Redis's memory", redis)] : [])];
  return table(["A finished 3×3 game, in", "Bytes"], rows);
}

function crowds({ memory, spectators }) {
  const rows = {
    "Memory for an idle room and its player, KiB": (name) => memory[name].rss,
    "Of that, live objects, KiB": (name) => memory[name].heap,
    "CPU for a spectator's update, µs": (name) => spectators[name],
  };
  const cell = (figureOf, name) =>
    name === "ours" ? against(figureOf(name), figureOf("released")) : rounded(figureOf(name));
  return table(
    ["Measure", ...COMPARED.map((name) => NAMES[name])],
    Object.entries(rows).map(([title, figureOf]) => [title, ...COMPARED.map((name) => cell(figureOf, name))]),
  );
}

const fairness = (waits) =>
  table(
    [`What ${HEAVY_CONNECTIONS} connections from one address ask for`, "Other players' wait, p99, ms"],
    Object.entries(waits).map(([name, p99]) => [LOADS[name].about, rounded(p99, 2)]),
  );

const launch = ({ version, bare, ours }) =>
  table(
    ["Node", "`node -e 0`, ms", "`tictactoe play`, to the first board, ms"],
    [[version, rounded(bare), against(ours, bare)]],
  );

const referee = (matches) =>
  table(
    ["Games", "A bare loop, ms", "`match`, ms", "Faults at 20 ms a move"],
    matches.map(({ board, games, bare, ours, faults }) => [
      `${rounded(games)} of \`--board ${board}\``,
      rounded(bare),
      against(ours, bare),
      faults,
    ]),
  );

/** The tables for whatever was measured, by the name of their place in `docs/performance.md`. */
export function tables({ paced, ...figures }) {
  return {
    ...(paced && { moves: moves(paced), storage: storage(paced) }),
    ...(paced?.redis && { nodes: nodes(paced) }),
    ...(figures.crowds && { crowds: crowds(figures.crowds) }),
    ...(figures.fairness && { fairness: fairness(figures.fairness) }),
    ...(figures.launch && { launch: launch(figures.launch) }),
    ...(figures.referee && { referee: referee(figures.referee) }),
  };
}

import { SIZES } from "./growth.js";
import { LOADS } from "./heavy-loads.js";
import { MEASURES, PACES, rounded, times } from "./measures.js";
import { NAMES_WITH_SAVING as NAMES } from "./servers.js";

const OPERATIONS = { move: "A move", list: "`list`", history: "`history`", sweep: "A second of sweeping" };
const RECOVERY = {
  firstMoveMs: "Time to the first move, ms",
  cpuMs: "CPU, ms",
  memoryGrowth: "Memory, as a multiple of that before",
};

const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const paragraphs = (parts) => parts.filter(Boolean).join("\n\n");

/** What a host needs of whatever was measured, as Markdown. */
export function summary(figures) {
  const measured = Object.keys(MEASURES).filter((key) => figures[key]);
  const paces = Object.keys(PACES).filter((key) => figures[key]);
  return paragraphs([
    paces.length > 0 && movesTable(figures, paces),
    measured.length > 0 && peersTable(figures, measured),
    figures.redis && redisLine(figures.redis),
  ]);
}

/** The rest of it. */
export function details(figures) {
  return paragraphs([
    figures.launch && launchTable(figures.launch),
    figures.growth && growthTable(figures.growth),
    figures.recovery && recoveryTable(figures.recovery),
    figures.tournament && tournamentTable(figures.tournament),
    figures.referee && refereeTable(figures.referee),
    figures.fairness && fairnessTable(figures.fairness),
  ]);
}

function movesTable(figures, paces) {
  const cell = ({ bare, ...others }, kind) =>
    kind === "bare" ? rounded(bare) : rounded(others[kind]) + (bare ? ` (${times(others[kind], bare)})` : "");
  const kinds = Object.keys(NAMES).filter((kind) => paces.every((pace) => figures[pace][kind]));
  const row = (kind) => [NAMES[kind], ...paces.map((pace) => cell(figures[pace], kind))];
  return table(["CPU for a move and the computer's reply, µs", ...paces.map((pace) => PACES[pace])], kinds.map(row));
}

function peersTable(figures, measured) {
  const kinds = Object.keys(figures[measured[0]]);
  const row = (key) => {
    const [{ name, unit, against }, values] = [MEASURES[key], figures[key]];
    const yardstick = values[against];
    const cell = (kind) =>
      rounded(values[kind]) + (yardstick && kind !== against ? ` (${times(values[kind], yardstick)})` : "");
    return [`${name}, ${unit}`, ...kinds.map(cell)];
  };
  return table(["Measure", ...kinds.map((kind) => NAMES[kind])], measured.map(row));
}

function launchTable(launches) {
  const row = ({ version, node, ours }) => [
    `Node ${version}`,
    rounded(node),
    `${rounded(ours)} (${times(ours, node)})`,
  ];
  return table(["Launch, ms", "`node -e 0`", "`tictactoe play`, to the first board"], launches.map(row));
}

function growthTable(growth) {
  const sizes = SIZES.map(({ rooms, games }) => `${rounded(rooms)} rooms, ${rounded(games)} games`);
  const row = ([key, name]) => [
    name,
    ...growth[key].map((value, i, [first]) => rounded(value) + (i > 0 ? ` (${times(value, first)})` : "")),
  ];
  return table(["CPU, µs", ...sizes], Object.entries(OPERATIONS).map(row));
}

function recoveryTable({ untimed, timed }) {
  const row = ([key, name]) => [
    name,
    rounded(untimed[key]),
    `${rounded(timed[key])} (${times(timed[key], untimed[key])})`,
  ];
  return table(["Recovery from a pause of Redis", "Untimed rooms", "Timed rooms"], Object.entries(RECOVERY).map(row));
}

function tournamentTable({ bots, games, plain, whole, first, last }) {
  const row = (name, value, yardstick) => [name, rounded(yardstick), `${rounded(value)} (${times(value, yardstick)})`];
  const title = `CPU for a game, µs, in a round-robin of ${bots} bots and ${games.toLocaleString("en")} games`;
  return table(
    [title, "Yardstick", "Measured"],
    [row("All of it, against plain rooms", whole, plain), row("Its last quarter, against its first", last, first)],
  );
}

function refereeTable(matches) {
  const row = ({ board, games, bare, ours, faults }) => [
    `${rounded(games)} games of \`--board ${board}\``,
    rounded(bare),
    `${rounded(ours)} (${times(ours, bare)})`,
    faults,
  ];
  return table(["Two programs that answer at once, ms", "A bare loop", "`match`", "Faults at 20 ms"], matches.map(row));
}

function fairnessTable(fairness) {
  const loads = Object.entries(fairness);
  const columns = loads[0][1].map(({ store, connections }) => `${store}, ${connections}`);
  const cell = ({ p99, hint }) => rounded(p99) + (hint ? `; hint ${rounded(hint)}` : "");
  const row = ([name, results]) => [`${name}: ${LOADS[name].about}`, ...results.map(cell)];
  return table(["A bystander's p99, ms, by store and heavy connections", ...columns], loads.map(row));
}

function redisLine({ rate, bare, node, store }) {
  return `On Redis, at ${rounded(rate)} moves a second, a move and the reply cost the node ${rounded(node)} µs (${times(node, bare)} bare \`ws\`), and Redis ${rounded(store)} µs.`;
}

import { SIZES } from "./growth.js";
import { LOADS } from "./heavy-loads.js";
import { NAMES_WITH_SAVING as NAMES } from "./servers.js";
import { MEASURES, MOST_LAUNCH, MOST_TOURNAMENT, MOVE_TARGETS, PACES, rounded, times } from "./targets.js";

const OPERATIONS = { move: "A move", list: "`list`", history: "`history`", sweep: "A second of sweeping" };
const RECOVERY = {
  firstMoveMs: "Time to the first move, ms",
  cpuMs: "CPU, ms",
  memoryGrowth: "Memory, as a multiple of that before",
};

const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const verdict = (isMet) => (isMet ? "met" : "**missed**");

/** Whatever was measured, as Markdown. */
export function report(figures) {
  const measured = Object.keys(MEASURES).filter((key) => figures[key]);
  const paces = Object.keys(PACES).filter((key) => figures[key]);
  const targets = MOVE_TARGETS.filter(({ pace, against }) => figures[pace]?.ours && figures[pace][against]);
  return [
    paces.length > 0 && movesTable(figures, paces),
    targets.length > 0 && moveTargetsTable(figures, targets),
    measured.length > 0 && peersTable(figures, measured),
    figures.launch && launchTable(figures.launch),
    figures.growth && growthTable(figures.growth),
    figures.redis && redisLine(figures.redis),
    figures.recovery && recoveryTable(figures.recovery),
    figures.tournament && tournamentTable(figures.tournament),
    figures.fairness && fairnessTable(figures.fairness),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function movesTable(figures, paces) {
  const cell = ({ bare, ...others }, kind) =>
    kind === "bare" ? rounded(bare) : rounded(others[kind]) + (bare ? ` (${times(others[kind], bare)})` : "");
  const kinds = Object.keys(NAMES).filter((kind) => paces.every((pace) => figures[pace][kind]));
  const row = (kind) => [NAMES[kind], ...paces.map((pace) => cell(figures[pace], kind))];
  return table(["CPU for a move and the computer's reply, µs", ...paces.map((pace) => PACES[pace])], kinds.map(row));
}

function moveTargetsTable(figures, targets) {
  const row = ({ pace, against, most }) => {
    const { ours, [against]: yardstick } = figures[pace];
    return [PACES[pace], NAMES[against], times(ours, yardstick), `${most}×: ${verdict(ours / yardstick <= most)}`];
  };
  return table(["Load", "Against", "Our move", "Our target"], targets.map(row));
}

function peersTable(figures, measured) {
  const kinds = Object.keys(figures[measured[0]]);
  const row = (key) => {
    const [{ name, unit, against, most }, values] = [MEASURES[key], figures[key]];
    const yardstick = values[against];
    const cell = (kind) =>
      rounded(values[kind]) + (yardstick && kind !== against ? ` (${times(values[kind], yardstick)})` : "");
    const isJudged = most && values.ours !== undefined && (yardstick || !against);
    const target = isJudged ? `${most}${against ? "×" : unit}: ${verdict(values.ours / (yardstick ?? 1) <= most)}` : "";
    return [`${name}, ${unit}`, ...kinds.map(cell), target];
  };
  return table(["Measure", ...kinds.map((kind) => NAMES[kind]), "Our target"], measured.map(row));
}

function launchTable(launches) {
  const row = ({ version, node, ours }) => [
    `Node ${version}`,
    rounded(node),
    `${rounded(ours)} (${times(ours, node)})`,
    `${MOST_LAUNCH}×: ${verdict(ours / node <= MOST_LAUNCH)}`,
  ];
  return table(["Launch, ms", "`node -e 0`", "`tictactoe play`, to the first board", "Our target"], launches.map(row));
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
  const row = (name, value, yardstick, most) => [
    name,
    rounded(yardstick),
    `${rounded(value)} (${times(value, yardstick)})`,
    `${most}×: ${verdict(value / yardstick <= most)}`,
  ];
  const title = `CPU for a game, µs, in a round-robin of ${bots} bots and ${games.toLocaleString("en")} games`;
  return table(
    [title, "Yardstick", "Measured", "Our target"],
    [
      row("All of it, against plain rooms", whole, plain, MOST_TOURNAMENT.whole),
      row("Its last quarter, against its first", last, first, MOST_TOURNAMENT.last),
    ],
  );
}

function fairnessTable(fairness) {
  const loads = Object.entries(fairness);
  const columns = loads[0][1].map(({ store, connections, mostMs }) => `${store}, ${connections} (target ${mostMs})`);
  const cell = ({ p99, hint, mostMs }) =>
    rounded(p99) + (p99 < mostMs ? "" : ` ${verdict(false)}`) + (hint ? `; hint ${rounded(hint)}` : "");
  const row = ([name, results]) => [`${name}: ${LOADS[name].about}`, ...results.map(cell)];
  return table(["A bystander's p99, ms, by store and heavy connections", ...columns], loads.map(row));
}

function redisLine({ rate, bare, node, store }) {
  return `On Redis, at ${rounded(rate)} moves a second, a move and the reply cost the node ${rounded(node)} µs (${times(node, bare)} bare \`ws\`), and Redis ${rounded(store)} µs.`;
}

import { randomInt } from "node:crypto";
import path from "node:path";
import {
  type BoardOptions,
  inRange,
  levelOption,
  rulesOf,
  wholeNumber,
  withBoardOptions,
} from "@tictactoe/shared/options";
import { type Level, MAX_ENTRANTS, START_SECONDS, TURN_SECONDS } from "@tictactoe/shared/protocol";
import { type Pair, RulesEngine } from "@tictactoe/shared/rules";
import { comparableName, plainText } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_MOVE_SECONDS, DEFAULT_START_SECONDS, type NamedBot, whyUnplayable } from "../bot/bot.js";
import type { Match } from "../bot/referee.js";
import { prepareToSave, recordName } from "../bot/saved-games.js";
import { Output } from "../terminal/output.js";
import { describeRules } from "../text/room.js";
import type { Environment } from "./environment.js";
import { openingsOption } from "./game-options.js";
import { decimal, usualConcurrency, withSaveOption } from "./options.js";

interface MatchOptions extends BoardOptions {
  openings?: string;
  save?: string;
  level?: Level;
  games: number;
  moveSeconds: number;
  startSeconds: number;
  concurrency?: number;
  seed?: number;
  sprt?: [number, number];
  json?: boolean;
}

const HELP = `
Each program is one argument: a shell command, or a roster's line.

Examples:
  tictactoe match "python3 new.py" "python3 old.py" --board ultimate
  tictactoe match "python3 my_bot.py" --level hard --save games
  tictactoe match "New (gomocup): ./new" "Old (gomocup): ./old" --board 15 --sprt 0,20 --games 10000`;
const MIN_MOVE_SECONDS = 0.01;
const MAX_SEED = 2 ** 31 - 1;
const MAX_SPRT_ELO = 1000;
const PROGRESS_MS = 3000;
const MOST_FAULTS_SHOWN = 3;
const MOST_LOSSES_SHOWN = 5;
/** A name, then a colon and a space. A shell command with those has a quote, a path or an option before them. */
const STARTS_WITH_NAME = /^(?:(?!\s['-])[^:"/\\])+(?::\s|(?<=\)):)/;

/** Adds `match`. */
export function addMatchCommand(program: Command, environment: Environment): void {
  const command = program.command("match <a> [b]").description("find out whether one program is stronger than another");
  const readSeconds = decimal(MIN_MOVE_SECONDS, TURN_SECONDS.max);
  withSaveOption(withBoardOptions(command))
    .addOption(levelOption("without a second program, medium"))
    .option("--games <n>", "the most games, played in pairs", wholeNumber(2, 1_000_000), 100)
    .option("--move-seconds <s>", `time for an answer, from ${MIN_MOVE_SECONDS}`, readSeconds, DEFAULT_MOVE_SECONDS)
    .option(
      "--start-seconds <n>",
      "extra time for a program's first answer",
      inRange(START_SECONDS),
      DEFAULT_START_SECONDS,
    )
    .option("--concurrency <n>", "the most games at once; the cores less one", wholeNumber(1, MAX_ENTRANTS.arena))
    .addOption(openingsOption("the default, unless a program speaks codingame"))
    .option("--seed <n>", "chooses the openings; random unless given", wholeNumber(0, MAX_SEED))
    .option("--sprt <low,high>", "stop once the Elo difference is shown to be nearer one of these", readBounds)
    .option("--json", "print the result as a line of JSON")
    .addHelpText("after", HELP)
    .action(async (a: string, b: string | undefined, options: MatchOptions) =>
      run(await sidesOf(a, b, options), options, environment),
    );
}

async function sidesOf(a: string, b: string | undefined, options: MatchOptions): Promise<Match["sides"]> {
  if (b !== undefined && options.level) {
    throw new InvalidArgumentError("--level is for the computer, which plays only if there is no second program.");
  }
  const { readLine } = await import("./tournament/roster.js");
  const read = (text: string, usualName: string): NamedBot => {
    const side = readLine(STARTS_WITH_NAME.test(text) ? text : `${usualName}: ${text}`, process.cwd());
    if (typeof side === "string") throw new InvalidArgumentError(side);
    // The limits are for the programs under test. The computer takes the time that it always does.
    const { moveSeconds, startSeconds } = side.bot.computerLevel
      ? { moveSeconds: TURN_SECONDS.max, startSeconds: 0 }
      : options;
    return { name: side.name, bot: { ...side.bot, moveSeconds, startSeconds } };
  };
  const [first, second] = [read(a, "A"), read(b ?? `Computer (computer): ${options.level ?? "medium"}`, "B")];
  const isTwin = comparableName(first.name) === comparableName(second.name);
  return [first, isTwin ? { ...second, name: `${second.name} 2` } : second];
}

async function run(sides: Match["sides"], options: MatchOptions, environment: Environment): Promise<void> {
  const { system } = environment;
  const { save, seed = randomInt(1_000_000), concurrency = usualConcurrency() } = options;
  const { openings = sides.some(({ bot }) => bot.protocol === "codingame") ? "none" : "balanced" } = options;
  const engine = new RulesEngine(rulesOf(options));
  for (const { name, bot } of sides) {
    const refusal = whyUnplayable(bot, { rules: engine.rules, openings });
    if (refusal) throw new InvalidArgumentError(`${name} cannot play. ${refusal}`);
  }
  if (save !== undefined) prepareToSave(save, sides);
  const stop = new AbortController();
  void environment.stopped().then(() => stop.abort());

  // Loaded only now, so that other commands start without them.
  const { playMatch } = await import("../bot/referee.js");
  const { MatchResult } = await import("../bot/match-result.js");
  const computer = openings === "balanced" ? await environment.loadComputer() : undefined;
  const pairs = Math.floor(options.games / 2);
  const starts = startsOf(computer?.openings(engine, seed) ?? [], pairs, seed);
  const [a, b] = [sides[0].name, sides[1].name];
  const result = new MatchResult([a, b], options.sprt);
  const progress = new Output(system, true);
  const from = computer ? `balanced openings (--seed ${seed})` : "the empty board";
  progress.say(
    `${a} plays ${b}: up to ${2 * pairs} games of ${describeRules(engine.rules)}, from ${from}.`,
    "Ctrl-C stops, and prints the result so far.",
  );
  const faults = new Map<NamedBot, number>();
  const losses: string[] = [];
  let reportedAt = -Infinity;
  await playMatch({
    sides,
    engine,
    starts,
    concurrency: Math.min(concurrency, pairs),
    save,
    system,
    signal: stop.signal,
    onPair(asX, asO) {
      result.add(asX, asO);
      if (asX.state === "O_WON") losses.push(recordName(asX.id, a, b));
      if (asO.state === "X_WON") losses.push(recordName(asO.id, b, a));
      losses.splice(MOST_LOSSES_SHOWN);
      if (result.decision) stop.abort();
      if (performance.now() < reportedAt + PROGRESS_MS) return;
      reportedAt = performance.now();
      progress.say(`So far, ${result.tally}`);
    },
    onFault(side, message) {
      const count = (faults.get(side) ?? 0) + 1;
      faults.set(side, count);
      if (count <= MOST_FAULTS_SHOWN) progress.say(plainText(`[${side.name}] Fault: ${message}`));
      if (count === MOST_FAULTS_SHOWN)
        progress.say(`[${side.name}] Further faults are only counted. --save keeps each.`);
    },
  });
  if (save !== undefined) {
    progress.say(`The games are in ${save}. Open one with: ${environment.command} replay FILE`);
    if (losses.length > 0)
      progress.say(`The first that ${a} lost:`, ...losses.map((name) => `  ${path.join(save, name)}`));
  }
  if (options.json) progress.json(result.summary);
  else new Output(system).say(...result.describe());
}

/** The start of each pair. A small board has few openings, which are then used again. */
function* startsOf(openings: Iterable<Pair[]>, pairs: number, seed: number): Match["starts"] {
  const fresh = openings[Symbol.iterator]();
  const used: Pair[][] = [];
  for (let pair = 0; pair < pairs; pair++) {
    const next = fresh.next();
    if (!next.done) used.push(next.value);
    const id = `${seed}-${String(pair + 1).padStart(String(pairs).length, "0")}`;
    yield { id, opening: used[pair % used.length] ?? [] };
  }
}

function readBounds(text: string): [number, number] {
  const [, low = NaN, high = NaN] = /^\s*([+-]?[\d.]+)\s*,\s*([+-]?[\d.]+)\s*$/.exec(text)?.map(Number) ?? [];
  if (-MAX_SPRT_ELO <= low && low < high && high <= MAX_SPRT_ELO) return [low, high];
  throw new InvalidArgumentError(`Give two Elo differences of up to ${MAX_SPRT_ELO}, the lower first, such as 0,20.`);
}

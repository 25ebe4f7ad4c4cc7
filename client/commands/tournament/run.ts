// `tournament run`: enters a roster's programs in a tournament, each on a connection of its own, and plays it out.
import path from "node:path";
import { GAMES_PER_PAIR, type Standing, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import { comparableName, plainText, quote } from "@tictactoe/shared/text";
import { InvalidArgumentError } from "commander";
import type { Client } from "../../api/client.js";
import type { NamedBot } from "../../bot/bot.js";
import { type EntrantHooks, playTournament } from "../../bot/entrant.js";
import { tryOut } from "../../bot/referee.js";
import { GameLog, prepareToSave } from "../../bot/saved-games.js";
import { giveUpAfterOutage } from "../../line/line-game.js";
import { progressLine, reportUntilFinished } from "../../line/tournament-reporter.js";
import { prepareFile } from "../../terminal/files.js";
import { tournamentHeading, watchingInvitation } from "../../terminal/share.js";
import { ignoreFailure } from "../../view-models/model.js";
import { mayEnter, pairingOf, standingOf } from "../../view-models/standings.js";
import { type CommandContext, runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { type SettingsOptions, tournamentOptions } from "../game-options.js";
import { usualConcurrency } from "../options.js";
import { type Format, printStandings } from "./print-results.js";
import { readRoster, refuseLines, unplayableIn } from "./roster.js";

/** The options of `tournament run`. */
export interface RunOptions extends SettingsOptions, Omit<Format, "json"> {
  join?: string;
  rosterOnly?: boolean;
  save?: string;
}

type Entrant = NamedBot & { readonly client: Client };

/** A program that prints without end would bury the others' lines, and take this process's time from them. */
const MAX_STDERR_LINES_A_GAME = 1000;
/** After a server's restart, a game's clock waits 7 s for its players. A program may spend this much of that loading. */
const MAX_LOAD_MS = 4000;
const TOO_LATE_TO_ENTER =
  "This tournament has finished. To grade a program that did not run, correct it and run the roster again without --join.";

/** Plays the roster in a file, in a new tournament or the one that `join` names, and prints the results. */
export async function runRoster(file: string, options: RunOptions, environment: Environment): Promise<void> {
  const { join, save, output, concurrency = usualConcurrency() } = options;
  const asked = tournamentOptions(options);
  const conditions = join ? undefined : { rules: new RulesEngine(asked.rules).rules, openings: asked.openings };
  const roster = await readRoster(file, (line) => environment.system.stderr.write(`${line}\n`), conditions);
  const wouldRepeat = (asked.games ?? 0) > GAMES_PER_PAIR.default;
  const isBalanced = wouldRepeat && roster.every(({ bot }) => bot.protocol !== "codingame");
  const settings = { ...asked, concurrency, openings: asked.openings ?? (isBalanced ? "balanced" : "none") };
  if (output !== undefined && path.resolve(output) === path.resolve(file)) {
    throw new InvalidArgumentError("--output names the roster, which it would overwrite. Give another file.");
  }
  if (save !== undefined) prepareToSave(save, roster);
  if (output !== undefined) prepareFile(output);

  await runCommand({ ...options, keepsStdout: true }, environment, async (context) => {
    const own = await context.connect();
    const first = await (join ? own.tournaments.watch(join) : own.tournaments.create(settings));
    refuseLines(file, unplayableIn(roster, first), (line) => context.output.say(line));
    await new RosterRun(context, own, roster, { ...options, concurrency }).play(first, file);
  });
}

/** One run of a roster. `own` is the connection of the person who gave the command. */
class RosterRun {
  readonly #stop = new AbortController();
  /** Why each program that gave no move was not entered. */
  readonly #failures: string[] = [];

  constructor(
    readonly context: CommandContext,
    readonly own: Client,
    readonly roster: readonly NamedBot[],
    readonly options: RunOptions & { readonly concurrency: number },
  ) {}

  async play(first: TournamentSnapshot, file: string): Promise<void> {
    if (first.state === "finished") return this.#printResults(first);
    const { context, own, options } = this;
    const { output, links, system } = context;
    const words = ["run", path.resolve(file), "--join", first.code, "--name", own.player.name];
    // The shell does not say where it sends the output, so the command cannot hold that.
    const isRedirected = !system.stdout.isTTY && !options.output;
    const redirect = isRedirected ? "Put your > FILE after this command again, or the results go to the screen. " : "";
    const carryOn = `${redirect}Carry on with: ${links.commandFor("tournament", ...words, ...optionsToRepeat(options))}`;
    output.say(tournamentHeading(first), ...watchingInvitation(links, own, first.code), `Interrupted? ${carryOn}`);
    const givenUp = giveUpAfterOutage(own, () => true, carryOn);
    const last = await Promise.race([this.#playGames(first), context.stopped, givenUp]).finally(() =>
      this.#stop.abort(),
    );
    if (!last) return output.say(`Stopped before the end. ${carryOn}`);
    output.say(progressLine(last));
    await this.#printResults(last);
  }

  /** Returns the finished tournament, once every program has been stopped. For its organiser, it also starts it. */
  async #playGames(first: TournamentSnapshot): Promise<TournamentSnapshot> {
    const { context, own } = this;
    const { connector, output } = context;
    const { code } = first;
    const entrants: Entrant[] = [];
    for (const entry of this.roster) entrants.push({ ...entry, client: await connector.connectProgram(entry.name) });
    const isOrganiser = first.organiser === own.player.id;
    const keepsOthersOut = isOrganiser && this.options.rosterOnly === true;
    const ids = new Set(entrants.map(({ client }) => client.player.id));
    const isUnwanted = (each: Standing): boolean =>
      keepsOthersOut && !ids.has(each.id) && !connector.isOwnProgram(each);
    checkEntrants(context, own, { ...first, standings: first.standings.filter((each) => !isUnwanted(each)) }, entrants);
    keepWithdrawing(own, first, isUnwanted);

    const play = ({ client, name, bot }: Entrant): Promise<void> => {
      const loadMs = loadMsFor(context, first, client.player.id);
      return playTournament(client, code, bot, { ...this.#hooksFor(name).hooks, loadMs });
    };
    const returning = entrants.filter(({ client }) => standingOf(first, client.player.id));
    const admitAndStart = async (): Promise<TournamentSnapshot> => {
      const newcomers = entrants.filter((each) => !returning.includes(each));
      const fit = await this.#thoseThatRun(first, newcomers);
      // All enter before the start, or the first two could finish a round-robin between them.
      if (first.state === "open") for (const { client } of fit) await client.tournaments.enter(code);
      let started = await own.tournaments[isOrganiser ? "start" : "watch"](code);
      const count = returning.length + fit.length;
      if (count < 2 && keepsOthersOut) started = await own.tournaments.finish(code);
      const atOnce = started.concurrency ? `, ${started.concurrency} at a time` : "";
      if (count < 2) output.say("Fewer than two of the programs run.");
      else output.say(`${count} programs play their games${atOnce}. ${progressLine(started)}`);
      const reported = reportUntilFinished(own, output, started, "progress");
      return (await Promise.all([reported, ...(mayEnter(started) ? fit.map(play) : [])]))[0];
    };
    // Those who return may be in a game, whose clock does not wait for the newcomers' trials.
    const [last] = await Promise.all([admitAndStart(), ...returning.map(play)]);
    return last;
  }

  /** Asks each program for one move, and returns those that give one. */
  async #thoseThatRun(tournament: TournamentSnapshot, entrants: readonly Entrant[]): Promise<Entrant[]> {
    if (entrants.length > 0) this.context.output.say("Asking each program for a first move.");
    const fit = new Set(entrants);
    const waiting = entrants.values();
    const tryInTurn = async (): Promise<void> => {
      for (const entrant of waiting) {
        const { hooks, log } = this.#hooksFor(entrant.name);
        const fault = await tryOut(entrant.bot, tournament, hooks);
        hooks.signal.throwIfAborted();
        if (!fault) continue;
        hooks.onFault(fault.message);
        log?.saveAs("did-not-run");
        this.#failures.push(plainText(`${entrant.name} did not run. ${fault.message}`));
        fit.delete(entrant);
      }
    };
    await Promise.all(Array.from({ length: this.options.concurrency }, tryInTurn));
    return [...fit];
  }

  #hooksFor(name: string): { hooks: EntrantHooks; log: GameLog | undefined } {
    const { output, system } = this.context;
    const log = this.options.save === undefined ? undefined : new GameLog(this.options.save, name);
    const say = (text: string): void => output.say(`[${name}] ${plainText(text.replaceAll("\t", "    "))}`);
    let lines = 0;
    const hooks: EntrantHooks = {
      ...log?.hooks,
      system,
      signal: this.#stop.signal,
      suspends: true,
      onGame({ rules, players: { X, O }, opponent, tournament }, game) {
        lines = 0;
        if (X && O) log?.saveWith({ ...game, rules, players: { X, O }, opponent, tournament });
      },
      onFault(message) {
        log?.addFault(message);
        say(`Fault: ${message}`);
      },
      onNotice: say,
      onStderr(line) {
        log?.add(line);
        if (++lines <= MAX_STDERR_LINES_A_GAME) say(line);
        if (lines === MAX_STDERR_LINES_A_GAME) say("(The rest of its stderr is left out until its game ends.)");
      },
    };
    return { hooks, log };
  }

  /** Prints the standings, what to do about programs that did not run, and how to save what was meant for a file. */
  async #printResults(tournament: TournamentSnapshot): Promise<void> {
    const { context, own, roster, options } = this;
    const entered = tournament.standings.map(({ name }) => comparableName(name));
    const absent = roster.map(({ name }) => name).filter((name) => !entered.includes(comparableName(name)));
    await printStandings(context, own, tournament, options, absent);
    if (absent.length > 0) context.output.say(...this.#failures, TOO_LATE_TO_ENTER);
    const format = (["csv", "json"] as const).find((each) => options[each]);
    if (!format || options.output || !context.system.stdout.isTTY) return;
    const command = context.links.commandFor("tournament", "results", tournament.code, `--${format}`);
    context.output.say(`No file was written. Save the results with: ${command} --output grades.${format}`);
  }
}

/** The options that `run --join` needs again, since the tournament does not keep them. */
export function optionsToRepeat(options: RunOptions): string[] {
  const { share, shareOn } = options;
  return [
    ...(options.rosterOnly ? ["--roster-only"] : []),
    ...(["csv", "json", "ratings"] as const).flatMap((flag) => (options[flag] ? `--${flag}` : [])),
    ...(["save", "output"] as const).flatMap((flag) =>
      options[flag] ? [`--${flag}`, path.resolve(options[flag])] : [],
    ),
    ...(share ? (shareOn ? ["--share-on", shareOn] : ["--share"]) : []),
  ];
}

/** Withdraws unwanted entrants, now and whenever one enters. Otherwise a round-robin would wait for one who has left. */
function keepWithdrawing(own: Client, first: TournamentSnapshot, isUnwanted: (entrant: Standing) => boolean): void {
  const asked = new Set<string>();
  const withdraw = (tournament: TournamentSnapshot): void => {
    for (const entrant of mayEnter(tournament) ? tournament.standings : []) {
      if (entrant.withdrawn || asked.has(entrant.id) || !isUnwanted(entrant)) continue;
      asked.add(entrant.id);
      const answered = own.tournaments.withdraw(tournament.code, entrant.id).catch(ignoreFailure);
      void answered.then(() => asked.delete(entrant.id));
    }
  };
  own.on("tournament", withdraw);
  withdraw(own.tournaments.latest(first.code) ?? first);
}

/** Refuses to enter a program a second time, as a new player, and names the entrants that this roster does not play. */
function checkEntrants(
  { connector, links, output }: CommandContext,
  own: Client,
  tournament: TournamentSnapshot,
  entrants: readonly Entrant[],
): void {
  const others = tournament.standings.filter(({ id }) => !entrants.some(({ client }) => client.player.id === id));
  const newcomers = entrants.filter(({ client }) => !standingOf(tournament, client.player.id));
  const twin = others.find((other) =>
    newcomers.some(({ name }) => comparableName(name) === comparableName(other.name)),
  );
  if (twin && tournament.state !== "open") {
    throw new Error(
      `${quote(twin.name)} has entered ${tournament.code} as another player. Carry on from the computer and data ` +
        "folder that began it, with the names and the server's address spelled as they were.",
    );
  }
  const awaited = others.filter(({ withdrawn }) => !withdrawn);
  const missing = awaited.filter((other) => connector.isOwnProgram(other));
  const [example] = [...missing, ...awaited];
  if (!example) return;
  const words = example.name.startsWith("-") ? ["--", example.name] : [example.name];
  const withdraw = links.commandFor("tournament", "withdraw", tournament.code, "--name", own.player.name, ...words);
  // This looks like a renamed program. If every program is new, it is a second roster instead, which is allowed.
  if (missing.length > 0 && newcomers.length > 0 && newcomers.length < entrants.length) {
    throw new Error(
      `The roster has lost ${namesOf(missing)} and gained ${namesOf(newcomers)}. A new name is a new entrant, so nothing ` +
        `was changed. Put the names back as they were, or withdraw whoever has gone, as in: ${withdraw}`,
    );
  }
  output.say(`Not in the roster: ${namesOf(awaited)}. They must play, or be withdrawn, as in: ${withdraw}`);
}

function namesOf(entrants: readonly { readonly name: string }[]): string {
  return plainText(entrants.map(({ name }) => name).join(", "));
}

/**
 * How long a program may load before it returns to an interrupted game, whose clock has no extra time for starting.
 * That is safe only if this process has just started the server, since the clock then waits for the players.
 */
function loadMsFor({ isHosting }: CommandContext, tournament: TournamentSnapshot, playerId: string): number {
  const isClockStopped = isHosting && pairingOf(tournament, playerId) !== undefined;
  return isClockStopped ? Math.min(MAX_LOAD_MS, 1000 * (tournament.startSeconds ?? 0)) : 0;
}

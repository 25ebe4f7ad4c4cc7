// Enters a roster's programs in a tournament, each on a connection of its own, and plays it out.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { comparableName, plainText, quote } from "@tictactoe/shared/text";
import type { Client } from "../../api/client.js";
import { type EntrantHooks, playTournament } from "../../bot/entrant.js";
import { tryOut } from "../../bot/referee.js";
import { GameLog } from "../../bot/saved-games.js";
import { reportUntilFinished } from "../../line/tournament-in-lines.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { mayEnter, pairingOf, standingOf } from "../../view-models/followed-tournament.js";
import { ignoreFailure } from "../../view-models/model.js";
import type { CommandContext } from "../context.js";
import type { RosterEntry } from "./roster.js";

/** A program that prints without end would bury the others' lines, and take this process's time from them. */
const MAX_STDERR_LINES_A_GAME = 1000;
/** After a server's restart, a game's clock waits 7 s for its players. A program may spend this much of that loading. */
const MAX_LOAD_MS = 4000;

type Entrant = RosterEntry & { readonly client: Client };

/** A roster, and how to play it. */
interface RosterRun {
  readonly roster: readonly RosterEntry[];
  /** Whether the organiser keeps everybody else out. */
  readonly isRosterOnly: boolean;
  /** The folder that games are saved in. */
  readonly save: string | undefined;
  /** How many programs are asked for a first move at once. */
  readonly concurrency: number;
  /** Told of each program that gave no move, and so is not entered. */
  onDidNotRun(name: string, why: string): void;
}

/**
 * Returns the finished tournament, once every program has been stopped. `own` is the connection of the person who ran
 * the command. If that person is the organiser, it starts the tournament.
 */
export async function playRoster(
  context: CommandContext,
  own: Client,
  first: TournamentSnapshot,
  run: RosterRun,
  signal: AbortSignal,
): Promise<TournamentSnapshot> {
  const { roster, isRosterOnly } = run;
  const { connector, output } = context;
  const { code } = first;
  const entrants: Entrant[] = [];
  for (const entry of roster) entrants.push({ ...entry, client: await connector.connectProgram(entry.name) });
  const isOrganiser = first.organiser === own.player.id;
  const ids = new Set(entrants.map(({ client }) => client.player.id));
  const isUnwanted = (each: Standing): boolean =>
    isRosterOnly && isOrganiser && !ids.has(each.id) && !connector.isOwnProgram(each);
  checkEntrants(context, own, { ...first, standings: first.standings.filter((each) => !isUnwanted(each)) }, entrants);
  keepWithdrawing(own, first, isUnwanted);

  const play = ({ client, name, bot }: Entrant): Promise<void> => {
    const loadMs = loadMsFor(context, first, client.player.id);
    return playTournament(client, code, bot, { ...hooksFor(context, name, run, signal), loadMs });
  };
  const returning = entrants.filter(({ client }) => standingOf(first, client.player.id));
  const admitAndStart = async (): Promise<TournamentSnapshot> => {
    const newcomers = entrants.filter((each) => !returning.includes(each));
    const fit = await thoseThatRun(context, first, newcomers, run, signal);
    // All enter before the start, or the first two could finish a round-robin between them.
    if (first.state === "open") for (const { client } of fit) await client.tournaments.enter(code);
    let started = await own.tournaments[isOrganiser ? "start" : "watch"](code);
    const count = returning.length + fit.length;
    if (count < 2 && isRosterOnly && isOrganiser) started = await own.tournaments.finish(code);
    const atOnce = started.concurrency ? `, ${started.concurrency} at a time` : "";
    if (count < 2) output.say("Fewer than two of the programs run.");
    else output.say(`${count} programs play their games${atOnce}. ${progressLine(started)}`);
    const reported = reportUntilFinished({ client: own, output }, started, "progress");
    return (await Promise.all([reported, ...(mayEnter(started) ? fit.map(play) : [])]))[0];
  };
  // Those who return may be in a game, whose clock does not wait for the newcomers' trials.
  const [last] = await Promise.all([admitAndStart(), ...returning.map(play)]);
  output.say(progressLine(last));
  return last;
}

/** Asks each program for one move, and returns those that give one. */
async function thoseThatRun(
  context: CommandContext,
  tournament: TournamentSnapshot,
  entrants: readonly Entrant[],
  run: RosterRun,
  signal: AbortSignal,
): Promise<Entrant[]> {
  if (entrants.length > 0) context.output.say("Asking each program for a first move.");
  const failed = new Set<Entrant>();
  const waiting = entrants.values();
  const tryInTurn = async (): Promise<void> => {
    for (const entrant of waiting) {
      const { name, bot } = entrant;
      const log = run.save === undefined ? undefined : new GameLog(run.save, name);
      const hooks = hooksFor(context, name, run, signal, log);
      const fault = await tryOut(bot, tournament, hooks);
      signal.throwIfAborted();
      if (!fault) continue;
      hooks.onFault(fault.message);
      log?.saveAs("did-not-run");
      run.onDidNotRun(name, fault.message);
      failed.add(entrant);
    }
  };
  await Promise.all(Array.from({ length: run.concurrency }, tryInTurn));
  return entrants.filter((entrant) => !failed.has(entrant));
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

function hooksFor(
  { output, system }: CommandContext,
  name: string,
  { save }: RosterRun,
  signal: AbortSignal,
  log = save === undefined ? undefined : new GameLog(save, name),
): EntrantHooks {
  const say = (text: string): void => output.say(`[${name}] ${plainText(text.replaceAll("\t", "    "))}`);
  let lines = 0;
  return {
    ...log?.hooks,
    system,
    signal,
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
}

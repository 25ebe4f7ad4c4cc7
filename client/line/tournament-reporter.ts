// Prints what happens in a tournament.

import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import type { Output } from "../terminal/output.js";
import { standingsTable } from "../terminal/tournament-tables.js";
import { minutesAndSeconds } from "../text/phrases.js";
import {
  awaitedOf,
  firstFew,
  pointsOf,
  standingsNotesOf,
  tournamentCloseReasonOf,
  tournamentProgressOf,
} from "../text/tournament.js";
import { mayEnter, placeOf, standingOf, winnersOf } from "../view-models/standings.js";
import { TournamentModel } from "../view-models/tournament.js";
import type { Spectator } from "./line-watch.js";

/** The least time between two reports, unless the tournament starts or stops pairing. */
const INTERVAL_MS = 3000;
const MOST_LEADERS = 3;
const MOST_GAMES = 4;

/** What is reported, each with all before it: entrants and the start; the count and the leaders; the games in play. */
type NewsDetail = "entrants" | "progress" | "games";

/** Prints how a tournament changes, a few lines at a time however fast it goes. Its end is for the caller to print. */
export class TournamentReporter {
  readonly #output: Output;
  readonly #detail: NewsDetail;
  readonly #onPrinted: () => void;
  #reported: TournamentSnapshot;
  #latest: TournamentSnapshot;
  #pause: NodeJS.Timeout | undefined;
  #awaited = "";
  #awaitedTimer: NodeJS.Timeout | undefined;

  /** `known` is what the reader has been told already. */
  constructor(output: Output, known: TournamentSnapshot, detail: NewsDetail, onPrinted = (): void => {}) {
    this.#output = output;
    this.#detail = detail;
    this.#onPrinted = onPrinted;
    this.#reported = this.#latest = known;
  }

  /** Reports a snapshot, now or within a few seconds. */
  update(tournament: TournamentSnapshot): void {
    const isUrgent = tournament.state !== this.#latest.state || tournament.finishing !== this.#latest.finishing;
    this.#latest = tournament;
    if (isUrgent || !this.#pause) this.#output.whenReady(this.#report);
    if (this.#detail !== "entrants") this.#noteAwaited(awaitedOf(tournament));
  }

  /** Drops whatever has not been printed yet. */
  stop(): void {
    this.#noteAwaited("");
    this.#markReported();
  }

  /** Every entrant is awaited for a moment after each game, so it is news only once it has lasted. */
  #noteAwaited(awaited: string): void {
    if (awaited === this.#awaited) return;
    this.#awaited = awaited;
    clearTimeout(this.#awaitedTimer);
    if (awaited)
      this.#awaitedTimer = setTimeout(() => this.#output.whenReady(this.#reportAwaited), INTERVAL_MS).unref();
  }

  readonly #reportAwaited = (): void => {
    if (!this.#awaited) return;
    this.#output.say(this.#awaited);
    this.#onPrinted();
  };

  #markReported(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#reported = this.#latest;
  }

  readonly #report = (): void => {
    const lines = changesBetween(this.#reported, this.#latest, this.#detail);
    this.#markReported();
    if (lines.length === 0) return;
    this.#output.say(...lines);
    this.#pause = setTimeout(() => this.#output.whenReady(this.#report), INTERVAL_MS).unref();
    this.#onPrinted();
  };
}

/** How far a tournament has got, with an arena's time left and who leads. */
export function progressLine(tournament: TournamentSnapshot, viewerId?: string): string {
  const { state, endsInMs, standings } = tournament;
  const progress = tournamentProgressOf(tournament, viewerId);
  if (state !== "running") return progress;
  const leaders = winnersOf(tournament);
  const scores = leaders.map((each) => `${each.name} ${pointsOf(each, true)}`);
  return [
    progress,
    ...(endsInMs && mayEnter(tournament) ? [`${minutesAndSeconds(Math.ceil(endsInMs / 1000))} left.`] : []),
    ...(leaders.length > 0 && leaders.length < standings.length ? [`Leading: ${firstFew(scores, MOST_LEADERS)}.`] : []),
  ].join(" ");
}

/** The games in progress, but for those that `known` has. Only the first few are named. */
function gamesInPlay(tournament: TournamentSnapshot, known?: TournamentSnapshot): string[] {
  const name = (id: string): string => standingOf(tournament, id)?.name ?? "?";
  const begun = tournament.playing.filter(({ room }) => !known?.playing.some((each) => each.room === room));
  const games = begun.map(({ room, X, O }) => `${name(X)} vs ${name(O)} (room ${room})`);
  return games.length > 0 ? [`Playing: ${firstFew(games, MOST_GAMES)}.`] : [];
}

function changesBetween(before: TournamentSnapshot, after: TournamentSnapshot, detail: NewsDetail): string[] {
  if (after.state === "finished") return [];
  const entered = after.standings.filter(({ id }) => !standingOf(before, id));
  // Somebody who withdraws before the start is no longer listed.
  const withdrawn = before.standings.filter(({ id, withdrawn }) => {
    const now = placeOf(after, id);
    return !withdrawn && (!now || now.withdrawn);
  });
  const moved = after.standings.filter(
    ({ id, formerIds = [] }) => formerIds.length > (standingOf(before, id)?.formerIds?.length ?? 0),
  );
  const hasProgressed = detail !== "entrants" && (after.played !== before.played || after.round !== before.round);
  return [
    ...listOf("Entered", entered),
    ...listOf("On a new device", moved),
    ...listOf("Withdrawn", withdrawn),
    ...(before.state === "open" && after.state === "running" ? ["The tournament has started."] : []),
    ...(hasProgressed || after.finishing !== before.finishing ? [progressLine(after)] : []),
    ...(detail === "games" ? gamesInPlay(after, before) : []),
  ];
}

function listOf(label: string, entrants: readonly Standing[]): string[] {
  return entrants.length > 0 ? [`${label}: ${entrants.map(({ name }) => plainText(name)).join(", ")}.`] : [];
}

/** The standings, how far it has got, and the games in progress or whom it waits for. */
export function overviewOf(tournament: TournamentSnapshot, playerId: string): string[] {
  const notes = tournament.state === "finished" ? standingsNotesOf(tournament) : [];
  const table = tournament.standings.length > 0 ? ["", ...standingsTable(tournament, playerId), ...notes, ""] : [];
  const awaited = awaitedOf(tournament, playerId);
  return [...table, progressLine(tournament, playerId), ...gamesInPlay(tournament), ...(awaited ? [awaited] : [])];
}

/** Prints what happens in a tournament, until it is over. */
export async function watchTournament({ client, output, isJson }: Spectator, first: TournamentSnapshot): Promise<void> {
  let latest = first;
  const printJson = (): void => output.json({ type: "tournament", tournament: latest });
  if (isJson) {
    await untilFinished(client, first, (tournament) => {
      latest = tournament;
      output.whenReady(printJson);
    });
    return output.ready();
  }
  if (first.state !== "finished") output.say(...overviewOf(first, client.player.id));
  output.say(...overviewOf(await reportUntilFinished(client, output, first, "games"), client.player.id));
}

/** Prints a tournament's changes, and returns its last snapshot. */
export function reportUntilFinished(client: Client, output: Output, first: TournamentSnapshot, detail: NewsDetail) {
  const reporter = new TournamentReporter(output, first, detail);
  return untilFinished(client, first, (tournament) => reporter.update(tournament)).finally(() => reporter.stop());
}

/** Hands over each snapshot of a tournament, and returns its last. */
function untilFinished(
  client: Client,
  first: TournamentSnapshot,
  onSnapshot: (tournament: TournamentSnapshot) => void,
): Promise<TournamentSnapshot> {
  const model = new TournamentModel(client, first, false);
  return new Promise<TournamentSnapshot>((resolve, reject) => {
    model.subscribe(() => {
      const { tournament, closeReason } = model.state;
      if (closeReason) return reject(new Error(tournamentCloseReasonOf(closeReason)));
      onSnapshot(tournament);
      if (tournament.state === "finished") resolve(tournament);
    });
    model.start();
  }).finally(() => model.stop());
}

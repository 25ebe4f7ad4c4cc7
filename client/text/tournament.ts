// The sentences that describe a tournament. Everything that came from the server is made safe to show here.
import {
  MAX_ENTRANTS,
  type Standing,
  type TournamentFormat,
  type TournamentSnapshot,
  usualRounds,
} from "@tictactoe/shared/protocol";
import { comparableName, plainText } from "@tictactoe/shared/text";
import type { Season } from "../view-models/season.js";
import {
  gamesPlayedIn,
  mayEnter,
  type Part,
  partOf,
  replacementsFor,
  standingOf,
  winnersOf,
} from "../view-models/standings.js";
import type { TournamentState } from "../view-models/tournament.js";
import { clockNameOf, counted, describeTiming, minutesAndSeconds } from "./phrases.js";
import { fullBoardNameOf } from "./room.js";

/** How many of the awaited entrants are named. */
const MOST_NAMED = 4;

const ADVICE: Record<Part, string> = {
  spectator: "You are watching.",
  resting: "You are entered, and will be paired once you are ready.",
  ready: "Waiting for your next opponent...",
  playing: "Your game is on.",
  done: "You have played all your games.",
  withdrawn: "You have been withdrawn.",
};

/** Its title, or else such as `Tournament TK7QX2M`. */
export function titleOf({ title, code }: TournamentSnapshot): string {
  return plainText(title ?? `Tournament ${code}`);
}

/** Such as `Round-robin, 2 games a pair, 3x3, 30 s a move`. */
export function formatOf(tournament: TournamentSnapshot): string {
  const { format, games = 0, rounds = 0, seconds, rules, turnSeconds, clock, standings } = tournament;
  const each = `${counted(games, "game")} a pair`;
  // Rounds that were not chosen follow the number of entrants, and mean nothing until there are two.
  const length = rounds > 1 || standings.length > 1 ? `${counted(rounds, "round")}, ` : "";
  const paired = format === "swiss" ? `Swiss, ${length}${each}` : `Round-robin, ${each}`;
  const time = describeTiming({ turnSeconds, clock });
  return `${format === "arena" ? `Arena, ${clockNameOf(seconds)}` : paired}, ${fullBoardNameOf(rules)}, ${time}`;
}

// These are assumptions about people, not measurements.
const SECONDS_A_MOVE = 5;
const SECONDS_BETWEEN_GAMES = 20;
const MOST_MOVES = 50;
const SHARE_OF_CELLS_TAKEN = 0.8;
/** A Swiss round lasts as long as its slowest pair. */
const SLOWEST_PAIR = 1.5;

/** What an organiser has chosen so far, and how many are playing for how many minutes. */
interface Plan extends Pick<TournamentSnapshot, "rounds" | "rules" | "clock"> {
  readonly players: number;
  readonly minutes: number;
  readonly games: number;
}

/** About how long people would take over each format, and whether that fits. */
export function lengthAdviceOf(plan: Plan): Record<TournamentFormat, string> {
  const { players, minutes, games, rules, clock } = plan;
  const moves = Math.min(MOST_MOVES, SHARE_OF_CELLS_TAKEN * rules.rows * rules.cols);
  const mostSeconds = clock ? 2 * clock.seconds + moves * clock.increment : Infinity;
  const gameMinutes = (Math.min(moves * SECONDS_A_MOVE, mostSeconds) + SECONDS_BETWEEN_GAMES) / 60;
  // With an odd number, each sits out once.
  const allRounds = players - 1 + (players % 2);
  const rounds = Math.min(allRounds, plan.rounds ?? usualRounds(players));
  const about = (needed: number): string =>
    `about ${Math.ceil(needed)} min, which ${needed > minutes ? "is too long" : "fits"}`;
  const arenaGames = Math.max(1, Math.floor(minutes / gameMinutes));
  const most = MAX_ENTRANTS["round-robin"];
  return {
    "round-robin": `Round-robin: ${players > most ? `takes at most ${most} players` : about(allRounds * games * gameMinutes)}.`,
    arena: `Arena: about ${counted(arenaGames, "game")} each in ${minutes} min.`,
    swiss: `Swiss of ${counted(rounds, "round")}: ${about(rounds * games * gameMinutes * SLOWEST_PAIR)}.`,
  };
}

/** Such as `3½`, or `3.5` where only ASCII will do. */
export function pointsOf({ points }: Pick<Standing, "points">, isAscii = false): string {
  return isAscii || Number.isInteger(points) ? String(points) : `${Math.floor(points) || ""}½`;
}

/** Such as `3½ points` or `½ point`. */
export function pointCountOf(standing: Standing, isAscii = false): string {
  const points = pointsOf(standing, isAscii);
  return `${points} ${points === "1" || points === "½" ? "point" : "points"}`;
}

/** A word beside an entrant's name, such as `away`; empty if there is nothing to say. */
export function entrantNoteOf({ withdrawn, leftOut, done, away, bye }: Standing): string {
  if (withdrawn) return leftOut ? "withdrawn, left out" : "withdrawn";
  if (done) return "done";
  return away ? "away" : bye ? "bye" : "";
}

const COUNTS = [
  ["wins", "W", "Wins"],
  ["draws", "D", "Draws"],
  ["losses", "L", "Losses"],
  ["faults", "F", "Faults"],
  ["unplayed", "U", "Unplayed points"],
  ["tiebreak", "TB", "Tie-break"],
] as const;

/** The columns after the points, each with a short and a full heading. Faults and unplayed points need there to be any. */
export function countsIn(standings: readonly Standing[]): (typeof COUNTS)[number][] {
  return COUNTS.filter(([key]) => (key !== "faults" && key !== "unplayed") || standings.some((row) => row[key] > 0));
}

/** How the standings are ranked, and what in them is not from games. */
export function standingsNotesOf({ format, standings, cutShort }: TournamentSnapshot): string[] {
  const ranking =
    format === "swiss"
      ? "Rank is by points, then tie-break: the sum of the opponents' points."
      : `Rank is by ${cutShort ? "wins less losses, since it was finished early; then " : ""}points, wins, then tie-break: ` +
        "each opponent's points, times the points taken from them.";
  const notes = [
    standings.length > 0 && ranking,
    standings.some(({ unplayed }) => unplayed > 0) && "Unplayed points are from byes and forfeits.",
    standings.some(({ leftOut }) => leftOut) &&
      "Whoever is left out withdrew before playing half their games, which count for nobody else.",
  ];
  return notes.flatMap((note) => note || []);
}

/** That a list of all the games has fewer than were played; empty if it is whole. */
export function missingGamesOf(tournament: TournamentSnapshot, listed: number): string {
  const played = gamesPlayedIn(tournament);
  return listed < played
    ? `The server no longer has ${played - listed} of the ${counted(played, "game")}. The standings still count them.`
    : "";
}

/** Which of a season's events are not over; empty if all are. */
export function unfinishedIn({ events }: Season): string {
  const codes = events.flatMap(({ code, state }) => (state === "finished" ? [] : plainText(code)));
  return codes.length > 0 ? `Not over, so these may change: ${codes.join(", ")}.` : "";
}

/** An arena's time left, or how long a Swiss still waits for those who are not ready, and the words that follow it. */
export function countdownOf({ tournament, endsAt }: TournamentState, now: number): [string, string] | undefined {
  if (endsAt === undefined || tournament.state === "open" || !mayEnter(tournament)) return undefined;
  const time = minutesAndSeconds(Math.max(0, Math.ceil((endsAt - now) / 1000)));
  return [time, tournament.format === "swiss" ? "to get ready" : "left"];
}

/** How far it has got, such as `12 of 56 games played.` A countdown is for a front end's own clock. */
export function tournamentProgressOf(tournament: TournamentSnapshot, viewerId?: string): string {
  const { state, finishing, cancelled, standings, organiser, round, rounds } = tournament;
  const next = organiser === viewerId ? "Start it when everybody is in." : "The organiser will start it.";
  if (cancelled) return "It was cancelled before it began.";
  if (state === "open") return `${counted(standings.length, "entrant")} so far. ${next}`;
  const played = gamesPlayedIn(tournament);
  if (state === "finished") return `Finished after ${counted(played, "game")}. ${outcomeOf(tournament)}`.trim();
  const total = tournament.total === undefined ? undefined : tournament.total - (tournament.unplayed ?? 0);
  const count = total === undefined ? counted(played, "game") : `${played} of ${counted(total, "game")}`;
  return `${round ? `Round ${round} of ${rounds}. ` : ""}${count} played.${finishing ? " The last ones are being played out." : ""}`;
}

/** Who won, such as `Ada wins.` or `Ada and Grace share first place.` It is empty if no game was played. */
export function outcomeOf(tournament: TournamentSnapshot): string {
  const names = winnersOf(tournament).map(({ name }) => plainText(name));
  if (names.length <= 1) return names.map((name) => `${name} wins.`).join("");
  const who = names.length > 3 ? `${names.length} entrants` : new Intl.ListFormat("en-GB").format(names);
  return `${who} share first place.`;
}

/** What a player is waiting for, or where they finished. */
export function ownPartOf(tournament: TournamentSnapshot, playerId: string): string {
  const { state, standings, organiser } = tournament;
  const own = standingOf(tournament, playerId);
  const part = partOf(tournament, playerId);
  if (tournament.cancelled) return tournamentProgressOf(tournament);
  if (own?.bye && part === "ready") return "You have a bye, which is worth winning this round. Wait for the next.";
  if (own && state === "finished") return `You finished in place ${own.rank} of ${standings.length}.`;
  if (part === "ready" && state === "open") return "You are in. Your first game begins when it starts.";
  return part === "spectator" && organiser === playerId ? "You are the organiser." : ADVICE[part];
}

/** For a newcomer whose name is taken: how to get the place back, if it was theirs. Empty for anybody else. */
export function namesakeNoteOf(tournament: TournamentSnapshot, playerId: string, name = ""): string {
  const own = standingOf(tournament, playerId);
  const namesake = tournament.standings.find((row) => comparableName(row.name) === comparableName(name));
  if (!namesake || namesake === own || namesake.withdrawn || !mayEnter(tournament)) return "";
  if (own && !replacementsFor(tournament, namesake).includes(own)) return "";
  return (
    `${plainText(namesake.name)} has entered already${own ? `, so you are ${plainText(own.name)}` : ""}. ` +
    `If that was you on another device, ${own ? "" : "join, and "}ask the organiser to use Replace before you finish a game.`
  );
}

/** Why a tournament has closed, from the server's `reason`. `subject` opens the sentence. */
export function tournamentCloseReasonOf(reason: string, subject = "The tournament"): string {
  if (reason === "removed") return `${subject} has been closed by the server's host.`;
  return `${subject} has closed${reason === "expired" ? ", after standing idle" : ""}.`;
}

/** While no game is in play, the others who have games left and are not ready, such as `Waiting for Ada, Grace.` */
export function awaitedOf({ state, playing, standings }: TournamentSnapshot, viewerId?: string): string {
  if (state !== "running" || playing.length > 0) return "";
  const awaited = standings.filter((each) => !each.ready && !each.withdrawn && !each.done);
  const names = awaited.flatMap(({ id, name }) => (id === viewerId ? [] : name));
  return names.length > 0 ? `Waiting for ${firstFew(names, MOST_NAMED)}.` : "";
}

/** Such as `Ada, Grace and 3 more`. */
export function firstFew(items: readonly string[], most: number): string {
  return plainText(items.slice(0, most).join(", ")) + (items.length > most ? ` and ${items.length - most} more` : "");
}

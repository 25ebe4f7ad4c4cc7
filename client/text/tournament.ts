// The sentences that describe a tournament. Everything that came from the server is made safe to show here.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { awaitedIn, type Part, partOf, standingOf, winnersOf } from "../view-models/followed-tournament.js";
import { clockNameOf, counted } from "./phrases.js";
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
export function formatOf({ games, seconds, rules, turnSeconds }: TournamentSnapshot): string {
  const format = games ? `Round-robin, ${counted(games, "game")} a pair` : `Arena, ${clockNameOf(seconds)}`;
  return `${format}, ${fullBoardNameOf(rules)}, ${clockNameOf(turnSeconds)} a move`;
}

/** Such as `3½`, or `3.5` where only ASCII will do. */
export function pointsOf({ points }: Standing, isAscii = false): string {
  return isAscii || Number.isInteger(points) ? String(points) : `${Math.floor(points) || ""}½`;
}

/** Such as `3½ points` or `½ point`. */
export function pointCountOf(standing: Standing, isAscii = false): string {
  const points = pointsOf(standing, isAscii);
  return `${points} ${points === "1" || points === "½" ? "point" : "points"}`;
}

/** How far it has got, such as `12 of 56 games played.` An arena's time left is for a front end's own clock. */
export function tournamentProgressOf(tournament: TournamentSnapshot): string {
  const { state, finishing, standings, played, total } = tournament;
  if (state === "open") return `${counted(standings.length, "entrant")} so far. The organiser will start it.`;
  if (state === "finished") return `Finished after ${counted(played, "game")}. ${outcomeOf(tournament)}`.trim();
  const count = total === undefined ? counted(played, "game") : `${played} of ${counted(total, "game")}`;
  return `${count} played.${finishing ? " The last ones are being played out." : ""}`;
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
  if (own && state === "finished") return `You finished in place ${own.rank} of ${standings.length}.`;
  if (part === "ready" && state === "open") return "You are in. Your first game begins when it starts.";
  return part === "spectator" && organiser === playerId ? "You are the organiser." : ADVICE[part];
}

/** Why a tournament has closed, from the server's `reason`. `subject` opens the sentence. */
export function tournamentCloseReasonOf(reason: string, subject = "The tournament"): string {
  if (reason === "removed") return `${subject} has been closed by the server's host.`;
  return `${subject} has closed${reason === "expired" ? ", after standing idle" : ""}.`;
}

/** Whom a tournament is held up by, such as `Waiting for Ada, Grace.` It is empty if by nobody but the viewer. */
export function awaitedOf(tournament: TournamentSnapshot, viewerId?: string): string {
  const names = awaitedIn(tournament).flatMap(({ id, name }) => (id === viewerId ? [] : plainText(name)));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.length > 0 ? `Waiting for ${names.slice(0, MOST_NAMED).join(", ")}${more}.` : "";
}

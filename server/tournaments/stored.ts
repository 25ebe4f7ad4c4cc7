// A tournament in the store: its JSON, its write, and when it must be looked at again. A field may be added if its
// absence has a meaning; any other change needs a new `format`.
import { TOURNAMENT_FORMATS } from "@tictactoe/shared/protocol";
import * as z from "zod";
import type { ChangeContext } from "../core/services.js";
import { shortestLifeMs } from "../core/sweep.js";
import { engineFor } from "../rooms/room.js";
import { roomWrite } from "../rooms/stored.js";
import { type Decode, decoder, STORED } from "../store/reader.js";
import type { Lifetimes, Write } from "../store/store.js";
import { DAY } from "../support/settings.js";
import { formatOf } from "./changes.js";
import { canPair, type Paired, resignationsDue } from "./pairing.js";
import { type Entrant, TOURNAMENT_STATES, type Tournament } from "./tournament.js";

const STORED_FORMAT = 1;

const count = z.int().min(0);
const positive = z.int().min(1);

/** A tournament is written for every game, and an array is a third of an object's size. */
const storedEntrant = z.tuple([
  z.string(),
  z.string(),
  count,
  count,
  count,
  count,
  count,
  z.boolean(),
  z.int(),
  z.int(),
]);
type StoredEntrant = z.output<typeof storedEntrant>;

const storedTournament = z.object({
  format: z.literal(STORED_FORMAT),
  code: STORED.word,
  version: z.int(),
  updatedAt: STORED.wallTime,
  settings: z.object({
    title: z.string().optional(),
    format: z.enum(TOURNAMENT_FORMATS),
    organiser: z.string(),
    turnSeconds: positive,
    startSeconds: count,
    private: z.boolean(),
    games: positive.optional(),
    seconds: positive.optional(),
    concurrency: positive.optional(),
    openings: z.literal("balanced").optional(),
  }),
  rules: STORED.rules,
  keyClaim: z.string().optional(),
  state: z.enum(TOURNAMENT_STATES),
  endsAt: z.number().optional(),
  entrants: z.array(storedEntrant),
  meetings: z.string().regex(/^[\da-z]*$/),
  played: count,
  playing: z.array(z.object({ room: STORED.word, game: STORED.word, X: z.string(), O: z.string() })),
});

/** The text that a store keeps for a tournament. */
export function encodeTournament(tournament: Tournament): string {
  return JSON.stringify({ format: STORED_FORMAT, ...tournament, entrants: tournament.entrants.map(fromEntrant) });
}

/** The tournament in a row. */
export const decodeTournament: Decode<Tournament> = decoder("tournament", storedTournament, (stored, row) => {
  const { format: _, ...fields } = stored;
  const tournament = { ...fields, rules: engineFor(stored.rules).rules, entrants: stored.entrants.map(toEntrant) };
  const ids = new Set(tournament.entrants.map(({ id }) => id));
  const isConsistent =
    formatOf(tournament).isConsistent(tournament) &&
    tournament.playing.every(({ X, O }) => X !== O && ids.has(X) && ids.has(O));
  return isConsistent && tournament.code === row.name && tournament.version === row.version ? tournament : undefined;
});

function fromEntrant(entrant: Entrant): StoredEntrant {
  const { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance } = entrant;
  return [id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance];
}

function toEntrant(stored: StoredEntrant): Entrant {
  const [id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance] = stored;
  return { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance };
}

/** How soon work that was left undone is tried again. */
const RETRY_MS = 2000;
/** How often the games in progress are checked for one whose room has vanished. */
const PAIRINGS_CHECK_MS = 30_000;

/** How long tournaments last without a change. */
interface TournamentLifetimes extends Lifetimes {
  /** For a finished one. 0 is for ever. */
  readonly keepGamesDays: number;
}

/** The write that replaces `before` with what `pair` gave, or adds that as a new tournament. */
export function tournamentWrite(
  before: Tournament | undefined,
  { tournament, rooms }: Paired,
  context: Pick<ChangeContext, "now" | "gameTime">,
  lifetimes: TournamentLifetimes,
): Write {
  const { code, version, updatedAt, keyClaim } = tournament;
  return {
    code,
    version,
    updatedAt,
    replaces: before?.version ?? 0,
    data: encodeTournament(tournament),
    // It holds its claim until it is removed, or its organiser is erased.
    takes: !before && keyClaim ? [keyClaim] : [],
    releases: before?.keyClaim && !keyClaim ? [before.keyClaim] : [],
    expiryCheckAt: before ? undefined : nextTournamentExpiryCheck(tournament, lifetimes, context.now),
    clockCheckBy: nextTournamentCheck(tournament, context.gameTime),
    rooms: rooms.map((room) => roomWrite(undefined, room, context, lifetimes)),
  };
}

/**
 * The game time at which the clock queue should next bring the tournament up, if at all. The sweep then carries out
 * `resignationsDue`, settles any pairing whose room is finished or gone, and runs `pair`, which also ends an arena.
 */
export function nextTournamentCheck(tournament: Tournament, gameTime: number): number | undefined {
  const { state, endsAt, playing } = tournament;
  const time = Math.min(
    state === "running" ? (endsAt ?? Infinity) : Infinity,
    resignationsDue(tournament).length > 0 || canPair(tournament) ? gameTime + RETRY_MS : Infinity,
    playing.length > 0 ? gameTime + PAIRINGS_CHECK_MS : Infinity,
  );
  return time === Infinity ? undefined : time;
}

/** What is due at a wall time: nothing, `finish` (with `stopPairing`) to keep an idle one's results, or its removal. */
export function expiryDue(
  tournament: Tournament,
  lifetimes: TournamentLifetimes,
  now: number,
): "finish" | "remove" | undefined {
  if (now < tournamentExpiresAt(tournament, lifetimes)) return undefined;
  return tournament.state !== "finished" && tournament.played > 0 ? "finish" : "remove";
}

/** The wall time at which to ask `expiryDue` next. No change rewrites it. Even one kept for ever is looked at daily. */
export function nextTournamentExpiryCheck(tournament: Tournament, lifetimes: TournamentLifetimes, now: number): number {
  const longestWaitMs = tournament.state === "finished" ? DAY * 1000 : shortestLifeMs(lifetimes);
  return Math.min(tournamentExpiresAt(tournament, lifetimes), now + longestWaitMs);
}

function tournamentExpiresAt(
  { state, played, playing, updatedAt }: Tournament,
  lifetimes: TournamentLifetimes,
): number {
  if (playing.length > 0) return Infinity;
  if (state === "finished" && played > 0) return updatedAt + (lifetimes.keepGamesDays || Infinity) * DAY * 1000;
  return updatedAt + 1000 * (state === "finished" ? lifetimes.idleSeconds : lifetimes.abandonedSeconds);
}

// A tournament in the store: its JSON, its write, and when it must be looked at again. A field may be added if its
// absence has a meaning; any other change needs a new `format`.
import type { Totals } from "@tictactoe/shared/protocol";
import * as z from "zod";
import type { ChangeContext } from "../core/services.js";
import { shortestLifeMs } from "../core/sweep.js";
import { engineFor } from "../rooms/room.js";
import { roomWrite } from "../rooms/stored.js";
import { type Decode, decoder } from "../store/reader.js";
import type { Lifetimes, Write } from "../store/store.js";
import { DAY, type Settings } from "../support/settings.js";
import { formatOf } from "./changes.js";
import { canPair, type Paired } from "./pairing.js";
import {
  count,
  type Entrant,
  entrantExtrasSchema,
  resignationsDue,
  type Tournament,
  tournamentSchema,
} from "./tournament.js";

const STORED_FORMAT = 2;

/** A tournament is written for every game, and an array is a third of an object's size. Format 1 lacks the last two. */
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
  count.optional(),
  entrantExtrasSchema.optional(),
]);
type StoredEntrant = z.output<typeof storedEntrant>;

const storedTournament = tournamentSchema.extend({
  format: z.literal([1, STORED_FORMAT]),
  entrants: z.array(storedEntrant),
  /** For each entrant, four numbers for each earlier one whom they have played: its number, and wins, draws and losses. */
  scores: z.array(z.array(count)).default([]),
  /** Only in format 1: an arena's end; and a round-robin's games, as a base-36 digit for (0,1), (0,2), (1,2) and so on. */
  endsAt: z.number().optional(),
  meetings: z.string().optional(),
});
type StoredTournament = z.output<typeof storedTournament>;

/** The text that a store keeps for a tournament. */
export function encodeTournament(tournament: Tournament): string {
  const [entrants, scores] = [tournament.entrants.map(fromEntrant), tournament.entrants.map(scoresOf)];
  return JSON.stringify({ format: STORED_FORMAT, ...tournament, entrants, scores });
}

/** The tournament in a row. */
export const decodeTournament: Decode<Tournament> = decoder("tournament", storedTournament, (given, row) => {
  const { format, endsAt, meetings, scores, ...stored } = given.format === 1 ? fromFormat1(given) : given;
  const entrants = stored.entrants.map(toEntrant);
  const byNumber = new Map(entrants.map((each) => [each.number, each]));
  for (const [index, { number, against }] of entrants.entries()) {
    const list = scores[index] ?? [];
    for (let at = 0; at < list.length; at += 4) {
      const [other = -1, wins = -1, draws = -1, losses = -1] = list.slice(at, at + 4);
      const opponent = byNumber.get(other);
      if (!opponent || !(Math.min(wins, draws, losses) >= 0)) return undefined;
      against.set(other, { wins, draws, losses });
      opponent.against.set(number, { wins: losses, draws, losses: wins });
    }
  }
  const { code, version, settings, round, playing } = stored;
  const ids = new Set(entrants.map(({ id }) => id));
  const isConsistent =
    (settings.format === "arena" ? settings.seconds : settings.games) !== undefined &&
    scores.length === byNumber.size &&
    (round?.pairs ?? []).flat().every((number) => byNumber.has(number)) &&
    playing.every(({ X, O }) => X !== O && ids.has(X) && ids.has(O));
  if (!isConsistent || code !== row.name || version !== row.version) return undefined;
  return { ...stored, rules: engineFor(stored.rules).rules, entrants };
});

/** What release 1.0.0 stored. Once that had stopped pairing it counted no more forfeits, so then nobody owes a game. */
function fromFormat1(stored: StoredTournament): StoredTournament {
  const { settings, state, updatedAt, endsAt, meetings = "", played } = stored;
  const hasStopped = state === "finishing" || state === "finished";
  const met = (a: number, b: number): number =>
    hasStopped ? (settings.games ?? 0) : Number.parseInt(meetings.charAt((a * (a - 1)) / 2 + b), 36);
  const scores = stored.entrants.map((_, a) =>
    Array.from({ length: settings.games ? a : 0 }, (_, b) => (met(a, b) === 0 ? [] : [b, 0, met(a, b), 0])).flat(),
  );
  const timer = endsAt && state === "running" ? { from: updatedAt, to: endsAt } : undefined;
  return { ...stored, timer, scores, lacksPairScores: played > 0 || hasStopped || undefined };
}

function scoresOf({ number, against }: Entrant): number[] {
  const list: number[] = [];
  for (const [other, { wins, draws, losses }] of against) if (other < number) list.push(other, wins, draws, losses);
  return list;
}

function fromEntrant(entrant: Entrant): StoredEntrant {
  const { id, name, wins, draws, losses, faults, against, ...place } = entrant;
  const { readySince, withdrawn, lastOpponent, balance, number, ...rest } = place;
  return [id, name, wins, draws, losses, faults, readySince, withdrawn, lastOpponent, balance, number, rest];
}

function toEntrant(stored: StoredEntrant, index: number): Entrant & { readonly against: Map<number, Totals> } {
  const [id, name, wins, draws, losses, faults, since, withdrawn, lastOpponent, balance, number = index, rest] = stored;
  const readySince = rest?.connection ? since : 0;
  const score = { wins, draws, losses, faults, against: new Map<number, Totals>() };
  return { number, id, name, ...score, readySince, withdrawn, lastOpponent, balance, ...rest };
}

/** How soon work that was left undone is tried again. */
const RETRY_MS = 2000;
/** How often the games in progress are checked for one whose room has vanished. */
const PAIRINGS_CHECK_MS = 30_000;

type TournamentLifetimes = Lifetimes & Pick<Settings, "keepGamesDays">;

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
    expiryCheckAt: before ? undefined : nextExpiryCheck(tournament, lifetimes, context.now),
    clockCheckBy: nextClockCheck(tournament, context.gameTime),
    rooms: rooms.map((room) => roomWrite(undefined, room, context, lifetimes)),
  };
}

/**
 * The game time at which the clock queue should next bring the tournament up, if at all. The sweep then carries out
 * `resignationsDue`, settles any pairing whose room is finished or gone, and runs `proceed` and `pair`.
 */
export function nextClockCheck(tournament: Tournament, gameTime: number): number | undefined {
  const { timer, playing } = tournament;
  const heldUntil = formatOf(tournament).heldUntil?.(tournament) ?? 0;
  const time = Math.min(
    timer?.to ?? Infinity,
    heldUntil > gameTime ? heldUntil : Infinity,
    resignationsDue(tournament).length > 0 || canPair(tournament, gameTime) ? gameTime + RETRY_MS : Infinity,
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
  if (now < expiresAt(tournament, lifetimes)) return undefined;
  return tournament.state !== "finished" && tournament.played > 0 ? "finish" : "remove";
}

/** The wall time at which to ask `expiryDue` next. No change rewrites it. Even one kept for ever is looked at daily. */
export function nextExpiryCheck(tournament: Tournament, lifetimes: TournamentLifetimes, now: number): number {
  const longestWaitMs = tournament.state === "finished" ? DAY * 1000 : shortestLifeMs(lifetimes);
  return Math.min(expiresAt(tournament, lifetimes), now + longestWaitMs);
}

function expiresAt({ state, played, playing, updatedAt }: Tournament, lifetimes: TournamentLifetimes): number {
  if (playing.length > 0) return Infinity;
  if (state === "finished" && played > 0) return updatedAt + (lifetimes.keepGamesDays || Infinity) * DAY * 1000;
  return updatedAt + 1000 * (state === "finished" ? lifetimes.idleSeconds : lifetimes.abandonedSeconds);
}

// A tournament's value. To change one: apply any number of the functions in `changes.ts`, then `proceed` and `pair` once, and if
// the result is not the value that was loaded, store what `tournamentWrite` gives.
import {
  clockSchema,
  nameSchema,
  type ParsedRequest,
  type Standing,
  TOURNAMENT_FORMATS,
  type Totals,
  type TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import { comparableName } from "@tictactoe/shared/text";
import * as z from "zod";
import { keyClaim } from "../rooms/room.js";
import { STORED } from "../store/reader.js";

export const count = z.int().min(0);
const positive = z.int().min(1);

/** All of a tournament but its entrants, as it is stored. */
export const tournamentSchema = z.object({
  code: STORED.word,
  version: z.int(),
  updatedAt: STORED.wallTime,
  /** What the organiser chose. */
  settings: z.object({
    title: z.string().optional(),
    format: z.enum(TOURNAMENT_FORMATS),
    /** A player's id. */
    organiser: z.string(),
    /** `null` if there is a `clock`. */
    turnSeconds: positive.nullable(),
    clock: clockSchema.optional(),
    startSeconds: count,
    private: z.boolean(),
    /** How many games each pair plays. An arena has none. */
    games: positive.optional(),
    /** How long an arena lasts. */
    seconds: positive.optional(),
    /** Unless the organiser chose them, a Swiss's rounds are set when the first is paired. */
    rounds: positive.optional(),
    /** How long a Swiss waits for those who are not ready. */
    waitSeconds: count.optional(),
    concurrency: positive.optional(),
    /** Set if its games start from openings. */
    openings: z.literal("balanced").optional(),
  }),
  rules: STORED.rules,
  /** The claim made by the key of its `tournament.create`. */
  keyClaim: z.string().optional(),
  /** While `finishing` it pairs nobody; clients are shown that as `running`. */
  state: z.enum(["open", "running", "finishing", "finished"]),
  /** The game times between which an arena pairs, or a Swiss waits. An outage moves both later. */
  timer: z.object({ from: z.number(), to: z.number() }).optional(),
  /** A Swiss's latest round, with the numbers of the pairs that have games left in it. The first of each starts as X. */
  round: z.object({ number: positive, pairs: z.array(z.tuple([count, count])) }).optional(),
  /** How many games have been played. */
  played: count,
  /** The games in progress: each one's room, its id, and its players' ids. */
  playing: z.array(z.object({ room: STORED.word, game: STORED.word, X: z.string(), O: z.string() })),
  /**
   * Set if release 1.0.0 counted some of its games. That kept no results by pair, so `against` says only how often each
   * pair has met; and it counted forfeits as games. Such a tournament is ranked as it was then.
   */
  lacksPairScores: z.literal(true).optional(),
});

/** A tournament at one version: plain, immutable data that any node can load and change. It lists no finished games. */
export interface Tournament extends Readonly<z.output<typeof tournamentSchema>> {
  /** In order of entry. */
  readonly entrants: readonly Entrant[];
}

export type StoredPairing = Tournament["playing"][number];

/** Names a connection: its node, and the wall time at which that node first needed a name for it. */
export type ConnectionId = readonly [node: string, since: number];

/** The fields that only some entrants have. */
export const entrantExtrasSchema = z.object({
  /** The players who had this place before, and under whose ids its earlier games are kept. */
  formerIds: z.array(z.string()).readonly().optional(),
  /** Missing while they are away. If they are ready, it is the one that asked. */
  connection: z.tuple([z.string(), z.number()]).readonly().optional(),
  /** Set if they withdrew so early that their games count for nobody else. */
  leftOut: z.literal(true).optional(),
  /** The points that a Swiss has given them for a bye and for forfeits. */
  awarded: count.optional(),
  /** The round in which they had a bye. */
  byeRound: positive.optional(),
});

/** Somebody who has entered, with their score in all their games. */
export interface Entrant extends Readonly<Totals & z.output<typeof entrantExtrasSchema>> {
  /** Names their place. It rises in order of entry, and never changes after the start. */
  readonly number: number;
  readonly id: string;
  /** The name that is shown, which no other entrant has. */
  readonly name: string;
  readonly faults: number;
  /** Their score against each opponent whom they have played, by number. */
  readonly against: ReadonlyMap<number, Totals>;
  /** The game time since which they have been ready for a game, or else 0. No two are the same. */
  readonly readySince: number;
  readonly withdrawn: boolean;
  /** The number of their last opponent; -1 before their first game. */
  readonly lastOpponent: number;
  /** Their games as X, less their games as O. */
  readonly balance: number;
}

/** The players of a game: X, then O. */
export type Opponents = readonly [x: Entrant, o: Entrant];

/** Games between two entrants that will never be played. Each is a point for the winner, if there is one. */
export interface Forfeit {
  readonly loser: Entrant;
  readonly winner?: Entrant;
  readonly games: number;
}

/** What an entrant is ranked by. */
export type Tally = Pick<Standing, keyof Totals | "points" | "unplayed" | "tiebreak">;

/** All that differs between one format and another. Each function is pure, and `now` is game time. */
export interface Format {
  /** The settings that only this format has. */
  settingsFrom(request: ParsedRequest<"tournament.create">): Partial<Tournament["settings"]>;
  /** What a running tournament does unasked, such as ending. `isTimeUp` says whether its timer has run out. */
  proceed(tournament: Tournament, now: number, isTimeUp: boolean): Tournament;
  /** The next game among the entrants who are ready, who come in the order of their wait. */
  nextGame(tournament: Tournament, ready: readonly Entrant[], now: number): Opponents | undefined;
  /** When `nextGame` will give a game that it holds back now, if nothing changes. */
  heldUntil?(tournament: Tournament): number | undefined;
  /** Whether an entrant has played all their games. */
  isDone?(tournament: Tournament, entrant: Entrant): boolean;
  /** Whether an entrant who withdraws now is left out of the others' scores. */
  leavesOut?(tournament: Tournament, entrant: Entrant): boolean;
  /** Takes an entrant whose entry is about to go out of the games that are planned. */
  unpair?(tournament: Tournament, entrant: Entrant): Tournament;
  /** The games that withdrawn entrants owe. */
  forfeits?(tournament: Tournament): Forfeit[];
  /** What an opponent with some points adds to the tie-break of an entrant, who has taken some from them. */
  tiebreak(points: number, taken: number): number;
  /** Below 0 puts the first above. */
  compare(a: Tally, b: Tally): number;
  /** The fields of a snapshot that say how far it has got. */
  progress(tournament: Tournament, now: number): Partial<TournamentSnapshot>;
}

/** Ranks by points, then wins, then Sonneborn-Berger. */
export const SONNEBORN_BERGER: Pick<Format, "tiebreak" | "compare"> = {
  tiebreak: (points, taken) => points * taken,
  compare: (a, b) => b.points - a.points || b.wins - a.wins || b.tiebreak - a.tiebreak,
};

/** The fields of an entrant who is not there. */
export const AWAY: Partial<Entrant> = { connection: undefined, readySince: 0 };

export const NO_SCORE: Readonly<Totals> = { wins: 0, draws: 0, losses: 0 };

/** The claim that lets a player who repeats `tournament.create` with the same key find the same tournament. */
export function tournamentKeyClaim(playerId: string, key: string): string {
  return `tournament-${keyClaim(playerId, key)}`;
}

export function entrantOf({ entrants }: Tournament, playerId: string): Entrant | undefined {
  return entrants.find(({ id }) => id === playerId);
}

/** Whether a player organises the tournament, or has entered it. */
export function takesPart(tournament: Tournament, playerId: string): boolean {
  return tournament.settings.organiser === playerId || entrantOf(tournament, playerId) !== undefined;
}

/** A player's game in progress, if they have one. */
export function pairingOf({ playing }: Tournament, playerId: string): StoredPairing | undefined {
  return playing.find(({ X, O }) => X === playerId || O === playerId);
}

/** The games to resign for a `player` who has withdrawn. While there are any, it stays due in the clock queue. */
export function resignationsDue(tournament: Tournament): (StoredPairing & { player: Entrant })[] {
  return tournament.entrants.flatMap((player) => {
    const pairing = player.withdrawn && pairingOf(tournament, player.id);
    return pairing ? [{ ...pairing, player }] : [];
  });
}

/** Those who wait for a game, the longest first. */
export function readyInOrder({ entrants }: Tournament): Entrant[] {
  return entrants.filter(({ readySince }) => readySince > 0).sort((a, b) => a.readySince - b.readySince);
}

export function pointsOf({ wins, draws }: Totals): number {
  return wins + draws / 2;
}

export function gamesOf({ wins, draws, losses }: Totals): number {
  return wins + draws + losses;
}

/** How many games two entrants have played against each other. */
export function timesMet(a: Entrant, b: Entrant): number {
  return gamesOf(a.against.get(b.number) ?? NO_SCORE);
}

/** How many games two entrants have yet to play against each other, where that number is set. */
export function gamesLeft({ settings }: Tournament, a: Entrant, b: Entrant): number {
  return (settings.games ?? 0) - timesMet(a, b);
}

/** Gives X to whichever has had it less, or else to the first. */
export function withSymbols(first: Entrant, second: Entrant): Opponents {
  return first.balance <= second.balance ? [first, second] : [second, first];
}

export function withEntrant(tournament: Tournament, playerId: string, fields: Partial<Entrant>): Tournament {
  const entrants = tournament.entrants.map((each) => (each.id === playerId ? { ...each, ...fields } : each));
  return { ...tournament, entrants };
}

/** Whether it may yet pair somebody. */
export function takesEntries({ state }: Tournament): boolean {
  return state === "open" || state === "running";
}

/** Pairs nobody from now on. It is finished once its games in progress are over. */
export function stopPairing(tournament: Tournament): Tournament {
  if (!takesEntries(tournament)) return tournament;
  const entrants = tournament.entrants.map((each) => ({ ...each, ...AWAY }));
  return { ...tournament, state: "finishing", timer: undefined, entrants };
}

/** Each entrant's tally, in order of entry, less the games against those who are left out. It needs no archived game. */
export function talliesOf(tournament: Tournament, format: Format): Map<Entrant, Tally> {
  const { entrants, lacksPairScores } = tournament;
  const leftOut = entrants.filter((entrant) => entrant.leftOut);
  const forfeits = format.forfeits?.(tournament) ?? [];
  const rows = entrants.map((entrant) => {
    const counted = (result: "wins" | "draws" | "losses"): number =>
      leftOut.reduce((sum, { number }) => sum - (entrant.against.get(number) ?? NO_SCORE)[result], entrant[result]);
    const score = { wins: counted("wins"), draws: counted("draws"), losses: counted("losses") };
    const won = forfeits.filter(({ winner }) => winner === entrant);
    const unplayed = won.reduce((sum, { games }) => sum + games, entrant.awarded ?? 0);
    return { entrant, won, tally: { points: pointsOf(score) + unplayed, ...score, unplayed, tiebreak: 0 } };
  });
  const points = new Map(rows.map(({ entrant, tally }) => [entrant.number, entrant.leftOut ? 0 : tally.points]));
  for (const { entrant, won, tally } of lacksPairScores ? [] : rows) {
    const add = (opponent: number, taken: number): void => {
      tally.tiebreak += format.tiebreak(points.get(opponent) ?? 0, taken);
    };
    for (const [opponent, score] of entrant.against) add(opponent, pointsOf(score));
    for (const { loser, games } of won) add(loser.number, games);
  }
  return new Map(rows.map(({ entrant, tally }) => [entrant, tally]));
}

/** A name that looks like none of those taken: the wanted one, or else that with a number, shortened to fit. */
export function distinctName(wanted: string, taken: readonly string[]): string {
  const keys = new Set(taken.map(comparableName));
  let name = wanted;
  for (let number = 2; keys.has(comparableName(name)); number++) name = numbered(wanted, number);
  return name;
}

function numbered(name: string, number: number): string {
  const graphemes = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  for (; graphemes.length > 0; graphemes.pop()) {
    const candidate = `${graphemes.join("").trimEnd()} ${number}`;
    if (nameSchema.safeParse(candidate).success) return candidate;
  }
  return String(number);
}

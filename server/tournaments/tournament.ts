// A tournament's value. To change one: apply any number of the functions in `changes.ts`, then `pair` once, and if the
// result is not the value that was loaded, store what `tournamentWrite` gives.
import { nameSchema, type ParsedRequest, type TournamentFormat } from "@tictactoe/shared/protocol";
import type { Rules } from "@tictactoe/shared/rules";
import { comparableName } from "@tictactoe/shared/text";
import { keyClaim } from "../rooms/room.js";
import type { Versioned } from "../store/store.js";

/** The states of a tournament, in order. While `finishing` it pairs nobody; clients are shown that as `running`. */
export const TOURNAMENT_STATES = ["open", "running", "finishing", "finished"] as const;

/** What the organiser chose. */
interface TournamentSettings {
  readonly title?: string;
  readonly format: TournamentFormat;
  /** A player's id. */
  readonly organiser: string;
  readonly turnSeconds: number;
  readonly startSeconds: number;
  readonly private: boolean;
  /** How many games each pair plays. Set only for a round-robin. */
  readonly games?: number;
  /** How long it lasts. Set only for an arena. */
  readonly seconds?: number;
  readonly concurrency?: number;
  /** Set if its games start from openings. */
  readonly openings?: "balanced";
}

/** Somebody who has entered. */
export interface Entrant {
  readonly id: string;
  /** The name that is shown, which no other entrant has. */
  readonly name: string;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly faults: number;
  /** Above 0 while they are ready for a game. The lowest has waited longest. */
  readonly queuePlace: number;
  readonly withdrawn: boolean;
  /** The index in `entrants` of their last opponent; -1 before their first game. */
  readonly lastOpponent: number;
  /** Their games as X, less their games as O. */
  readonly balance: number;
}

/** A game in progress: its room's code, its id, and its players' ids. */
export interface StoredPairing {
  readonly room: string;
  readonly game: string;
  readonly X: string;
  readonly O: string;
}

/** A tournament at one version: plain, immutable data that any node can load and change. It lists no finished games. */
export interface Tournament extends Versioned {
  readonly settings: TournamentSettings;
  readonly rules: Rules;
  /** The claim made by the key of its `tournament.create`. */
  readonly keyClaim?: string;
  readonly state: (typeof TOURNAMENT_STATES)[number];
  /** The game time at which an arena that has started stops pairing. */
  readonly endsAt?: number;
  /** In order of entry. Once it has started nobody is removed, so an index names an entrant. */
  readonly entrants: readonly Entrant[];
  /** How many games each pair of a round-robin has finished: see `round-robin.ts`. */
  readonly meetings: string;
  /** How many games have been counted, including those that a withdrawn entrant owed. */
  readonly played: number;
  readonly playing: readonly StoredPairing[];
}

/** An entrant who is ready, with their index in `entrants`. */
export interface Candidate {
  readonly index: number;
  readonly entrant: Entrant;
}

/** The players of a game: X, then O. */
export type Opponents = readonly [x: Candidate, o: Candidate];

/** All that differs between one format and another. Each function is pure. */
export interface Format {
  /** The settings that only this format has. */
  settingsFrom(request: ParsedRequest<"tournament.create">): Pick<TournamentSettings, "games" | "seconds">;
  /** The next game among the entrants who are ready, who come in the order of their wait. */
  nextGame(tournament: Tournament, ready: readonly Candidate[]): Opponents | undefined;
  /** How many games the entrants at two indexes have finished against each other, if it keeps count. */
  timesMet(tournament: Tournament, a: number, b: number): number | undefined;
  /** How many games it has with its entrants so far, if it ends by that. */
  total(tournament: Tournament): number | undefined;
  /** Its own records, once the entrants at two indexes have played. */
  afterGame(tournament: Tournament, x: number, o: number): Tournament;
  /** Its own records and any forfeits, once somebody has entered or withdrawn, or a pairing has been dropped. */
  afterEntries(tournament: Tournament): Tournament;
  /** Orders two entrants who have the same points. Below 0 puts the first above. */
  breakTie(a: Entrant, b: Entrant): number;
  /** Whether a stored tournament's settings and records fit the format. */
  isConsistent(tournament: Tournament): boolean;
}

/** The claim that lets a player who repeats `tournament.create` with the same key find the same tournament. */
export function tournamentKeyClaim(playerId: string, key: string): string {
  return `tournament-${keyClaim(playerId, key)}`;
}

/** A player's entry, if they have one. */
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

/** Whether a player is an entrant who waits for a game. */
export function isReady(tournament: Tournament, playerId: string): boolean {
  return (entrantOf(tournament, playerId)?.queuePlace ?? 0) > 0;
}

/** One point for a win, and half for a draw. */
export function pointsOf({ wins, draws }: Entrant): number {
  return wins + draws / 2;
}

/** A name that looks like none of those taken: the wanted one, or else that with a number, shortened to fit. */
export function distinctName(wanted: string, taken: readonly string[]): string {
  const keys = new Set(taken.map(comparableName));
  let name = wanted;
  for (let number = 2; keys.has(comparableName(name)); number++) name = numbered(wanted, number);
  return name;
}

function numbered(name: string, number: number): string {
  for (let kept = name; kept; kept = withoutLastGrapheme(kept)) {
    const candidate = `${kept.trimEnd()} ${number}`;
    if (nameSchema.safeParse(candidate).success) return candidate;
  }
  return String(number);
}

function withoutLastGrapheme(text: string): string {
  return text.slice(0, new Intl.Segmenter().segment(text).containing(text.length - 1)?.index ?? 0);
}

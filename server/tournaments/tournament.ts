// A tournament's value. To change one: apply any number of the functions in `changes.ts`, then `pair` once, and if the
// result is not the value that was loaded, store what `planTournamentWrite` gives.
import type { TournamentFormat } from "@tictactoe/shared/protocol";
import type { RulesEngine } from "@tictactoe/shared/rules";

/** The states of a tournament, in order. While `finishing` it pairs nobody; clients are shown that as `running`. */
export const TOURNAMENT_STATES = ["open", "running", "finishing", "finished"] as const;

/** What the organiser chose. */
interface TournamentSettings {
  readonly title: string | undefined;
  readonly format: TournamentFormat;
  /** A player's id. */
  readonly organiser: string;
  readonly turnSeconds: number;
  readonly startSeconds: number;
  readonly private: boolean;
  /** How many games each pair plays. Set only for a round-robin. */
  readonly games: number | undefined;
  /** How long it lasts. Set only for an arena. */
  readonly seconds: number | undefined;
  readonly concurrency: number | undefined;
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
export interface Pairing {
  readonly room: string;
  readonly game: string;
  readonly X: string;
  readonly O: string;
}

/** A tournament at one version: an immutable value that any node can load and change. It lists no finished games. */
export interface Tournament {
  readonly code: string;
  readonly version: number;
  readonly updatedAt: number;
  readonly settings: TournamentSettings;
  readonly engine: RulesEngine;
  /** The claim made by the key of its `tournament.create`. See `claims.ts`. */
  readonly keyClaim: string | undefined;
  readonly state: (typeof TOURNAMENT_STATES)[number];
  /** The game time at which an arena that has started stops pairing. */
  readonly endsAt: number | undefined;
  /** In order of entry. Once it has started nobody is removed, so an index names an entrant. */
  readonly entrants: readonly Entrant[];
  /** How many games each pair of a round-robin has finished: see `round-robin.ts`. */
  readonly meetings: string;
  /** How many games have been counted, including those that a withdrawn entrant owed. */
  readonly played: number;
  readonly playing: readonly Pairing[];
}

/** An entrant who is ready, with their index in `entrants`. */
export interface Candidate {
  readonly index: number;
  readonly entrant: Entrant;
}

/** The players of a game: X, then O. */
export type Opponents = readonly [x: Candidate, o: Candidate];

/** A player's entry, if they have one. */
export function entrantOf({ entrants }: Tournament, playerId: string): Entrant | undefined {
  return entrants.find(({ id }) => id === playerId);
}

/** Whether a player organises the tournament, or has entered it. */
export function takesPart(tournament: Tournament, playerId: string): boolean {
  return tournament.settings.organiser === playerId || entrantOf(tournament, playerId) !== undefined;
}

/** A player's game in progress, if they have one. */
export function pairingOf({ playing }: Tournament, playerId: string): Pairing | undefined {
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

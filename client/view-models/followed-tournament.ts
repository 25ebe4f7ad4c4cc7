// What a tournament's snapshots mean for one viewer.
import {
  type GameRecord,
  MAX_PAGE_SIZE,
  type Pairing,
  type Standing,
  type TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { isRequestFailure } from "./model.js";

/** Something that happened in a followed tournament. `paired` comes once for each game of the player's. */
export type TournamentEvent =
  | { type: "snapshot"; tournament: TournamentSnapshot }
  | { type: "paired"; room: string }
  | { type: "closed"; reason: string };

/** Turns what a client hears about one tournament into events, and keeps its player ready across reconnections. */
export class FollowedTournament {
  /** Set from the answer to `enter` until the player is paired. */
  #isWaiting = false;
  #isEntering = false;
  #lastRoom: string | undefined;
  #listener: (event: TournamentEvent) => void = () => {};
  #unsubscribes: (() => void)[] = [];

  /** `tournament` is the latest snapshot: at first, the reply to the request that made the client follow it. */
  constructor(
    readonly client: Client,
    public tournament: TournamentSnapshot,
  ) {}

  /** Reports the tournament as it stands, and then each change, until `stop`. */
  follow(listener: (event: TournamentEvent) => void): void {
    const { client } = this;
    const { code } = this.tournament;
    this.#listener = listener;
    this.#unsubscribes = [
      client.on("tournament", (tournament) => tournament.code === code && this.#receive(tournament)),
      client.on("closed", ({ room, reason }) => room === code && this.#listener({ type: "closed", reason })),
    ];
    this.#receive(client.tournaments.latest(code) ?? this.tournament);
  }

  /** Enters, or comes back, and is ready for one game. Call it again once that game has ended. */
  async enter(): Promise<void> {
    this.#isEntering = true;
    try {
      await this.client.tournaments.enter(this.tournament.code);
      this.#isWaiting = !pairingOf(this.tournament, this.client.player.id);
    } finally {
      this.#isEntering = false;
    }
  }

  /** Takes over a wait that began without `enter`, so that the player is kept ready until they are paired. */
  keepReady(): void {
    this.#isWaiting = true;
  }

  /** Stops reporting. The client goes on following the tournament until it is told to `leave`. */
  stop(): void {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
    this.#listener = () => {};
  }

  #receive(tournament: TournamentSnapshot): void {
    const { id } = this.client.player;
    const room = pairingOf(tournament, id)?.room;
    this.tournament = tournament;
    this.#listener({ type: "snapshot", tournament });
    if (room) this.#isWaiting = false;
    if (room && room !== this.#lastRoom) {
      this.#lastRoom = room;
      this.#listener({ type: "paired", room });
    }
    // The server takes a player whose connection has dropped to be away.
    const own = standingOf(tournament, id);
    // One who is withdrawn before the start leaves the standings, and must not enter again unasked.
    if (!own) this.#isWaiting = false;
    if (this.#isWaiting && !this.#isEntering && mayEnter(tournament) && !own?.ready && !own?.withdrawn) {
      this.enter().catch((error: unknown) => {
        if (!isRequestFailure(error)) throw error;
        this.#isWaiting = false;
      });
    }
  }
}

/** Where a viewer stands. `resting` is entered but not ready; `done` has no game left, unless somebody else enters. */
export type Part = "spectator" | "resting" | "ready" | "playing" | "done" | "withdrawn";

/** A player's row in the standings, if they have entered. */
export function standingOf({ standings }: TournamentSnapshot, playerId: string): Standing | undefined {
  return standings.find(({ id }) => id === playerId);
}

/** The same, or else the row of the place that they had until somebody took it over. */
export function placeOf(tournament: TournamentSnapshot, playerId: string): Standing | undefined {
  return (
    standingOf(tournament, playerId) ?? tournament.standings.find(({ formerIds }) => formerIds?.includes(playerId))
  );
}

/** A game with its players' ids as the standings have them. One from before a change of device has the old id. */
export function underPresentIds(game: GameRecord, tournament: TournamentSnapshot): GameRecord {
  const present = (seat: GameRecord["players"]["X"]) => ({
    ...seat,
    id: placeOf(tournament, seat.id ?? "")?.id ?? seat.id,
  });
  return { ...game, players: { X: present(game.players.X), O: present(game.players.O) } };
}

/** A player's game in progress, if they have one. */
export function pairingOf({ playing }: TournamentSnapshot, playerId: string): Pairing | undefined {
  return playing.find(({ X, O }) => X === playerId || O === playerId);
}

export function partOf(tournament: TournamentSnapshot, playerId: string): Part {
  const own = standingOf(tournament, playerId);
  if (!own) return "spectator";
  if (pairingOf(tournament, playerId)) return "playing";
  if (own.withdrawn) return "withdrawn";
  if (!mayEnter(tournament) || own.done) return "done";
  return own.ready ? "ready" : "resting";
}

export function isEntrant(tournament: TournamentSnapshot, playerId: string): boolean {
  return !["spectator", "withdrawn"].includes(partOf(tournament, playerId));
}

/** Whether more games may yet be paired. */
export function mayEnter({ state, finishing }: TournamentSnapshot): boolean {
  return state !== "finished" && !finishing;
}

/** While it runs with no game in play, the entrants who have games left and are not ready: resting, or not connected. */
export function awaitedIn(tournament: TournamentSnapshot): Standing[] {
  const { state, playing, standings } = tournament;
  if (state !== "running" || playing.length > 0) return [];
  return standings.filter((each) => !each.ready && !each.withdrawn && !each.done);
}

/** How many games were really played. A round-robin's `played` counts those that were forfeited too. */
export function gamesPlayedIn({ played, unplayed = 0 }: TournamentSnapshot): number {
  return played - unplayed;
}

/** Those who share the first place, once a game has been played. */
export function winnersOf(tournament: TournamentSnapshot): Standing[] {
  return gamesPlayedIn(tournament) > 0 ? tournament.standings.filter(({ rank }) => rank === 1) : [];
}

/** A tournament as it stands, without following it. */
export async function lookAt(client: Client, code: string): Promise<TournamentSnapshot> {
  const tournament = await client.tournaments.watch(code);
  await client.tournaments.leave(code);
  return tournament;
}

/** Every finished game of a tournament, newest first, or as many pages as are enough. */
export async function allGamesOf(
  client: Client,
  code: string,
  isEnough?: (games: GameRecord[]) => boolean,
): Promise<GameRecord[]> {
  const all: GameRecord[] = [];
  for (;;) {
    const { games } = await client.tournaments.games(code, { limit: MAX_PAGE_SIZE, before: all.at(-1)?.id });
    all.push(...games);
    if (games.length < MAX_PAGE_SIZE || isEnough?.(all)) return all;
  }
}

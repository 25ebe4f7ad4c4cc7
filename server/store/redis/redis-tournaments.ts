import type { Room } from "../../rooms/room.js";
import type { Tournament } from "../../tournaments/tournament.js";
import type { TournamentRemoval, TournamentWrite } from "../../tournaments/write.js";
import type { Queue } from "../room-store.js";
import type { TournamentStore } from "../tournament-store.js";
import type { Keys } from "./keys.js";
import type { RedisIndexes } from "./redis-indexes.js";
import type { RedisReader } from "./redis-reader.js";
import type { RedisWriter } from "./redis-writer.js";
import { removeTournamentCommands, rescheduleCommands, saveTournamentCommands } from "./writes.js";

/** The tournaments in a Redis. */
export class RedisTournaments implements TournamentStore {
  readonly #keys: Keys;
  readonly #reader: RedisReader;
  readonly #writer: RedisWriter;
  readonly #indexes: RedisIndexes;

  constructor(keys: Keys, reader: RedisReader, writer: RedisWriter, indexes: RedisIndexes) {
    this.#keys = keys;
    this.#reader = reader;
    this.#writer = writer;
    this.#indexes = indexes;
  }

  load(code: string): Promise<Tournament | undefined> {
    return this.#reader.tournament(code);
  }

  save(write: TournamentWrite): Promise<boolean> {
    const keys = this.#keys;
    const { code, version } = write.tournament;
    const absent = [...write.takes.map(keys.claim), ...write.rooms.map(({ room }) => keys.room(room.code))];
    return this.#writer.ifVersion(keys.tournament(code), version - 1, saveTournamentCommands(keys, write), absent);
  }

  remove(removal: TournamentRemoval): Promise<boolean> {
    const keys = this.#keys;
    return this.#writer.ifVersion(
      keys.tournament(removal.code),
      removal.version,
      removeTournamentCommands(keys, removal),
    );
  }

  due(queue: Queue, now: number, limit: number): Promise<string[]> {
    const { tournament, tournamentQueues } = this.#keys;
    return this.#indexes.due(tournament, tournamentQueues[queue], Object.values(tournamentQueues), now, limit);
  }

  async reschedule(queue: Queue, { code, version }: Tournament, time: number | undefined): Promise<void> {
    const { tournament, tournamentQueues } = this.#keys;
    await this.#writer.ifVersion(tournament(code), version, rescheduleCommands(tournamentQueues[queue], code, time));
  }

  findClaim(claim: string): Promise<string | undefined> {
    return this.#indexes.findClaim(this.#keys.tournament, claim);
  }

  games(code: string, limit: number, after?: Room): Promise<Room[]> {
    return this.#indexes.page(this.#keys.gamesIn(code), "game", limit, after?.gameId);
  }
}

import { messageOf } from "@tictactoe/shared/text";
import { endsGame, type Room } from "../../rooms/room.js";
import type { Snapshot } from "../../rooms/snapshot.js";
import { type RoomStore, StoreFailure } from "../room-store.js";
import { GameTable } from "./game-table.js";
import { GroupCommit } from "./group-commit.js";
import { explain, type OpenDatabase, openDatabase } from "./open-database.js";
import { RoomTable } from "./room-table.js";

/** The embedded store: one SQLite file, held by one server. */
export class SqliteStore implements RoomStore {
  readonly #file: OpenDatabase;
  readonly #commits: GroupCommit;
  readonly #rooms: RoomTable;
  readonly #games: GameTable;

  /** Throws `StartupError` if the file cannot be used. */
  constructor(file: string) {
    this.#file = openDatabase(file);
    try {
      this.#commits = new GroupCommit(this.#file.db);
      this.#rooms = new RoomTable(this.#file.db);
      this.#games = new GameTable(this.#file.db);
    } catch (error) {
      this.#file.close();
      throw explain(error, file);
    }
  }

  load(code: string): Promise<Snapshot | undefined> {
    return read(() => this.#rooms.load(code));
  }

  save(before: Room | undefined, after: Snapshot, checkBy?: number): Promise<boolean> {
    return this.#commits.write(() => {
      const { room } = after;
      const data = after.toStored();
      const saved = before
        ? this.#rooms.update(before, room, data, checkBy)
        : this.#rooms.insert(room, data, checkBy ?? 0);
      if (saved && endsGame(before, room)) this.#games.add(room, data);
      return saved;
    });
  }

  remove(room: Room): Promise<boolean> {
    return this.#commits.write(() => this.#rooms.remove(room));
  }

  async due(now: number, limit: number): Promise<string[]> {
    // The sweep's beat keeps the lobby's index from falling far behind.
    await this.#relist();
    return read(() => this.#rooms.due(now, limit));
  }

  postpone(room: Room, until: number): Promise<void> {
    return this.#commits.write(() => this.#rooms.postpone(room, until));
  }

  /** This is the file's only node, so it has seen every outage itself. */
  async shareOutage(endedAt: number): Promise<number> {
    return endedAt;
  }

  waitingRoom(key: string): Promise<string | undefined> {
    return read(() => this.#rooms.waiting(key));
  }

  async list(limit: number): Promise<Snapshot[]> {
    await this.#relist();
    return read(() => this.#rooms.list(limit));
  }

  roomsOf(playerId: string, limit: number): Promise<Snapshot[]> {
    return read(() => this.#rooms.ofPlayer(playerId, limit));
  }

  findGame(gameId: string): Promise<Snapshot | undefined> {
    return read(() => this.#games.find(gameId));
  }

  async close(): Promise<void> {
    this.#commits.flush();
    this.#file.close();
  }

  #relist(): Promise<void> {
    return this.#rooms.relist((statements) => this.#commits.write(statements));
  }
}

async function read<Result>(query: () => Result): Promise<Result> {
  try {
    return query();
  } catch (error) {
    throw new StoreFailure(messageOf(error));
  }
}

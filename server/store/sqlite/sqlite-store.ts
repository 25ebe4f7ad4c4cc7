import { messageOf } from "@tictactoe/shared/text";
import { endsGame, type Room } from "../../rooms/room.js";
import type { Snapshot } from "../../rooms/snapshot.js";
import type { Settings } from "../../settings.js";
import { NO_PEERS } from "../peers.js";
import { type History, type RoomStore, StoreFailure } from "../room-store.js";
import { GameTable } from "./game-table.js";
import { GroupCommit } from "./group-commit.js";
import { LobbyIndex } from "./lobby-index.js";
import { explain, type OpenDatabase, openDatabase } from "./open-database.js";
import { RoomTable } from "./room-table.js";
import { MIGRATIONS } from "./schema.js";

/** The embedded store: one SQLite file, held by one server. */
export class SqliteStore implements RoomStore {
  readonly peers = NO_PEERS;
  readonly #file: OpenDatabase;
  readonly #commits: GroupCommit;
  readonly #rooms: RoomTable;
  readonly #games: GameTable;
  readonly #lobby: LobbyIndex;
  /** Kept here, because SQLite counts by reading the whole table. */
  #roomCount: number;

  /** Throws `StartupError` if the file cannot be used. */
  constructor(
    readonly name: string,
    sync: Settings["sync"] = "normal",
  ) {
    this.#file = openDatabase(name, sync);
    try {
      this.#commits = new GroupCommit(this.#file.db);
      this.#rooms = new RoomTable(this.#file.db);
      this.#games = new GameTable(this.#file.db);
      this.#lobby = new LobbyIndex(this.#file.db, this.#commits);
      this.#roomCount = this.#rooms.count();
    } catch (error) {
      this.#file.close();
      throw explain(error, name);
    }
  }

  ping(): Promise<void> {
    // Setting the format to what it is writes one page, so a full disk shows.
    return this.#commits.write(() => this.#file.db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`));
  }

  async countRooms(): Promise<number> {
    return this.#roomCount;
  }

  load(code: string): Promise<Snapshot | undefined> {
    return read(() => this.#rooms.load(code));
  }

  save(before: Room | undefined, after: Snapshot, checkBy?: number): Promise<boolean> {
    const { room } = after;
    const statements = (): boolean => {
      const data = after.toStored();
      const saved = before
        ? this.#rooms.update(before, room, data, checkBy)
        : this.#rooms.insert(room, data, checkBy ?? 0);
      if (saved && endsGame(before, room)) this.#games.add(room, data);
      return saved;
    };
    return this.#commits.write(statements, (saved) => {
      if (saved) this.#lobby.note(room);
      if (saved && !before) this.#roomCount++;
    });
  }

  async remove(room: Room): Promise<boolean> {
    const removed = await this.#commits.write(() => this.#rooms.remove(room));
    if (removed) this.#roomCount--;
    return removed;
  }

  async due(now: number, limit: number): Promise<string[]> {
    // The sweep's beat keeps the lobby's index from falling far behind.
    await this.#lobby.catchUp(now);
    return read(() => this.#rooms.due(now, limit));
  }

  postpone(room: Room, until: number): Promise<void> {
    return this.#commits.write(() => this.#rooms.postpone(room, until));
  }

  waitingRoom(key: string): Promise<string | undefined> {
    return read(() => this.#rooms.waiting(key));
  }

  async list(limit: number): Promise<Snapshot[]> {
    const busiest = await read(() => this.#lobby.busiest(limit));
    if (busiest) return busiest;
    await this.#lobby.catchUp();
    return read(() => this.#lobby.top(limit));
  }

  roomsOf(playerId: string, limit: number): Promise<Snapshot[]> {
    return read(() => this.#rooms.ofPlayer(playerId, limit));
  }

  findGame(gameId: string): Promise<Snapshot | undefined> {
    return read(() => this.#games.find(gameId));
  }

  history(playerId: string, limit: number, after?: Room): Promise<History> {
    return read(() => this.#games.history(playerId, limit, after));
  }

  pruneGames(endedBefore: number, limit: number): Promise<void> {
    return this.#commits.write(() => this.#games.prune(endedBefore, limit));
  }

  async close(): Promise<void> {
    this.#commits.flush();
    this.#file.close();
  }
}

async function read<Result>(query: () => Result): Promise<Result> {
  try {
    return query();
  } catch (error) {
    throw new StoreFailure(messageOf(error));
  }
}

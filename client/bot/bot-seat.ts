import { setTimeout as sleep } from "node:timers/promises";
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { isRefusal } from "../api/errors.js";
import { mayAskRematch, symbolToPlay } from "../follow/chair.js";
import type { Table } from "../follow/table.js";
import { closingOf } from "../follow/wording.js";
import { BotFault, type Program } from "./program.js";
import { readAnswer } from "./read-answer.js";

/** How a bot keeps time. */
export interface Pace {
  /** How long it has for an answer; by default the room's clock, or else ten seconds. */
  readonly moveSeconds?: number;
  /** A wait before each move, for those who watch. */
  readonly pauseMs?: number;
}

const MOVE_SECONDS = 10;
/** How long an opponent may be gone, between games, before the match is over. */
const AWAY_MS = 5000;

/** A program's side of one room. */
export class BotSeat {
  /** Told of each game that ends while the bot has the seat. */
  onGame: (room: RoomSnapshot, game: GameSnapshot) => void = () => {};
  readonly #table: Table;
  readonly #program: Program;
  readonly #pace: Pace;
  #played = 0;
  #awaySince: number | undefined;
  #closing: string | undefined;
  #wake: () => void = () => {};

  constructor(table: Table, program: Program, pace: Pace) {
    this.#table = table;
    this.#program = program;
    this.#pace = pace;
  }

  /** Plays some games, or fewer if the opponent leaves. After a `BotFault` it resigns, and rejects with that. */
  async play(games: number): Promise<void> {
    const table = this.#table;
    const overAlready = table.room.game?.turn === null ? table.room.game.id : undefined;
    table.follow((event) => {
      if (event.type === "company")
        this.#awaySince = event.after.away.length > 0 ? (this.#awaySince ?? Date.now()) : undefined;
      if (event.type === "closed") this.#closing = closingOf(event.reason);
      if (event.type === "ended" && event.game.id !== overAlready) {
        this.#played++;
        this.onGame(event.room, event.game);
      }
      this.#wake();
    });
    try {
      while (this.#played < games && !this.#isDeserted()) await this.#step();
    } catch (error) {
      // A server that is away must not keep the message from the bot's author.
      if (error instanceof BotFault) await Promise.race([table.client.resign(table.room), sleep(AWAY_MS)]);
      throw error;
    } finally {
      table.stop();
    }
  }

  async #step(): Promise<void> {
    const { client, room } = this.#table;
    const symbol = symbolToPlay(this.#table);
    if (this.#closing) throw new Error(this.#closing);
    if (mayAskRematch(this.#table)) await client.rematch(room);
    else if (!symbol || !room.game) await this.#changed();
    else {
      const { moveSeconds = room.turnSeconds ?? MOVE_SECONDS, pauseMs } = this.#pace;
      const { board, moves } = room.game;
      const answer = await this.#program.ask(JSON.stringify({ board, moves, symbol, rules: room.rules }), moveSeconds);
      const move = readAnswer(answer, board);
      if (pauseMs) await sleep(pauseMs);
      await client.move(room, move).catch((error) => {
        // The game ended, or was taken back, while the bot thought.
        if (!isRefusal(error, "game_over") && !isRefusal(error, "stale")) throw error;
        return client.watch(room.code);
      });
    }
  }

  #isDeserted(): boolean {
    return this.#table.room.game?.turn === null && Date.now() - (this.#awaySince ?? Infinity) > AWAY_MS;
  }

  #changed(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, AWAY_MS / 5);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

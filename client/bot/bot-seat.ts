import { setTimeout as sleep } from "node:timers/promises";
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite } from "@tictactoe/shared/rules";
import { isRefusal } from "../api/errors.js";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../follow/chair.js";
import type { Table } from "../follow/table.js";
import { closingOf, nameOf } from "../follow/wording.js";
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
  /** Told when the opponent comes or goes. */
  onCompany: (line: string) => void = () => {};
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
    let isWaiting = !table.room.game;
    table.follow((event) => {
      if (event.type === "company") this.#noteAway(event.after.away.length > 0);
      if (isWaiting && table.room.game) this.onCompany(`${this.#opponent} has joined.`);
      isWaiting = !table.room.game;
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

  get #opponent(): string {
    return nameOf(this.#table.room, opposite(ownSymbols(this.#table)[0] ?? "X"));
  }

  #noteAway(isAway: boolean): void {
    const { game } = this.#table.room;
    if (!game || isAway === (this.#awaySince !== undefined)) return;
    this.#awaySince = isAway ? Date.now() : undefined;
    if (!game.turn) return;
    this.onCompany(`${this.#opponent} ${isAway ? "is not connected. Waiting for them; Ctrl-C stops." : "is back."}`);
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

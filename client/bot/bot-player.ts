import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite } from "@tictactoe/shared/rules";
import { isRefusal } from "../api/errors.js";
import { sleep } from "../api/sleep.js";
import type { FollowedRoom } from "../game/followed-room.js";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../game/viewpoint.js";
import type { Output } from "../terminal/output.js";
import { closeReasonOf, nameOf } from "../text/room.js";
import { BotFault, type Program } from "./program.js";
import { readAnswer } from "./read-answer.js";
import { turnLine } from "./turn.js";

/** A bot's time limit and delay. */
export interface BotTiming {
  /** How long it has for an answer; by default the room's clock, or else ten seconds. */
  readonly moveSeconds?: number;
  /** A wait before each move, for those who watch. */
  readonly pauseMs?: number;
}

const MOVE_SECONDS = 10;
/** How long an opponent may be gone, between games, before the match is over. */
const AWAY_MS = 5000;

/** Plays in one room, with the moves that a program gives. */
export class BotPlayer {
  readonly #followed: FollowedRoom;
  readonly #program: Program;
  readonly #timing: BotTiming;
  readonly #output: Output;
  #played = 0;
  #awaySince: number | undefined;
  #closeReason: string | undefined;
  #wake: () => void = () => {};

  constructor(followed: FollowedRoom, program: Program, timing: BotTiming, output: Output) {
    this.#followed = followed;
    this.#program = program;
    this.#timing = timing;
    this.#output = output;
  }

  /**
   * Plays some games, or fewer if the opponent leaves, and calls `onGame` as each ends.
   * After a `BotFault` it resigns, and rejects with the fault.
   */
  async play(games: number, onGame: (room: RoomSnapshot, game: GameSnapshot) => void): Promise<void> {
    const followed = this.#followed;
    const overAlready = followed.room.game?.turn === null ? followed.room.game.id : undefined;
    let isWaiting = !followed.room.game;
    followed.follow((event) => {
      if (event.type === "presence") this.#noteAway(event.after.away.length > 0);
      if (isWaiting && followed.room.game) this.#output.say(`${this.#opponent} has joined.`);
      isWaiting = !followed.room.game;
      if (event.type === "closed") this.#closeReason = closeReasonOf(event.reason);
      if (event.type === "ended" && event.game.id !== overAlready) {
        this.#played++;
        onGame(event.room, event.game);
      }
      this.#wake();
    }, this.#output);
    try {
      while (this.#played < games && !this.#hasOpponentLeft()) {
        await this.#step();
        // No result may be dropped, so the match waits while its output is not being read.
        await this.#output.ready();
      }
    } catch (error) {
      // The wait is limited, so that the fault is reported even if the server cannot be reached.
      if (error instanceof BotFault) await Promise.race([followed.client.resign(followed.room), sleep(AWAY_MS)]);
      throw error;
    } finally {
      followed.stop();
    }
  }

  async #step(): Promise<void> {
    const { client, room } = this.#followed;
    const symbol = symbolToPlay(this.#followed);
    if (this.#closeReason) throw new Error(this.#closeReason);
    if (mayAskRematch(this.#followed)) await client.rematch(room);
    else if (!symbol || !room.game) await this.#changed();
    else {
      const { moveSeconds = room.turnSeconds ?? MOVE_SECONDS, pauseMs } = this.#timing;
      const answer = await this.#program.ask(turnLine(room.game, symbol, room.rules), moveSeconds);
      const move = readAnswer(answer, room.game, room.rules);
      if (pauseMs) await sleep(pauseMs);
      await client.move(room, move).catch((error: unknown) => {
        // The game ended, or was taken back, while the bot thought.
        if (!isRefusal(error, "game_over") && !isRefusal(error, "stale")) throw error;
        return client.watch(room.code);
      });
    }
  }

  get #opponent(): string {
    return nameOf(this.#followed.room, opposite(ownSymbols(this.#followed)[0] ?? "X"));
  }

  #noteAway(isAway: boolean): void {
    const { game } = this.#followed.room;
    if (!game || isAway === (this.#awaySince !== undefined)) return;
    this.#awaySince = isAway ? Date.now() : undefined;
    if (!game.turn) return;
    this.#output.say(`${this.#opponent} ${isAway ? "is not connected. Waiting for them; Ctrl-C stops." : "is back."}`);
  }

  #hasOpponentLeft(): boolean {
    return this.#followed.room.game?.turn === null && Date.now() - (this.#awaySince ?? Infinity) > AWAY_MS;
  }

  /** Resolves on the next event in the room, or after a second, to check again whether the opponent has left. */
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

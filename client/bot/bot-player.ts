import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { deferred, sleep, within } from "../api/async.js";
import { isRefusal } from "../api/errors.js";
import type { Output } from "../terminal/output.js";
import { closeReasonOf, nameOf } from "../text/room.js";
import type { RoomModel } from "../view-models/room.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../view-models/viewpoint.js";
import { BotFault } from "./bot.js";
import { type Runner, TurnClock } from "./runner.js";

/** What a bot's player reports to. */
export interface PlayerHooks {
  /** Stops the play, and leaves any game as it stands. */
  readonly signal: AbortSignal;
  /** Called as each game ends. */
  onGame(room: RoomSnapshot, game: GameSnapshot, symbol: PlayerSymbol): void;
  /** Called before a game is resigned, with what the program did wrong. */
  onFault(message: string): void;
}

/** The room closed before the bot was done with it. */
export class RoomClosed extends Error {}

/** How long an opponent may be gone, between games, before the match is over. */
const AWAY_MS = 5000;
/** How often a waiting bot looks whether its opponent has left, or its program has failed to start. */
const CHECK_MS = 250;

/** Plays in one room, with the moves that a program gives. A fault resigns the game. */
export class BotPlayer {
  readonly #model: RoomModel;
  readonly #runner: Runner;
  readonly #hooks: PlayerHooks;
  readonly #output: Output | undefined;
  /** A game that was over before the bot came, and so is not its own. */
  readonly #earlierGame: string | undefined;
  #played = 0;
  #turnEndsAt = Infinity;
  #awaySince: number | undefined;
  #closeReason: string | undefined;
  #nextEvent = deferred<void>();

  /** `output` is told when the opponent comes and goes. */
  constructor(model: RoomModel, runner: Runner, hooks: PlayerHooks, output?: Output) {
    const { game, tournament } = model.state.room;
    this.#model = model;
    this.#runner = runner;
    this.#hooks = hooks;
    this.#output = output;
    this.#earlierGame = game?.turn === null && !tournament ? game.id : undefined;
  }

  /** Plays some games: fewer if the opponent leaves, or once `mayGoOn` says no. Rejects with `RoomClosed`. */
  async play(games: number, mayGoOn: () => boolean = () => true): Promise<void> {
    this.#model.subscribe((events) => {
      for (const event of events) this.#onEvent(event);
    });
    this.#model.start(this.#output);
    try {
      while (this.#played < games && mayGoOn() && !this.#hasOpponentLeft()) {
        await this.#step().catch((error: unknown) => this.#recover(error));
        // No result may be dropped, so the match waits while its output is not being read.
        await this.#output?.ready();
      }
    } finally {
      this.#model.stop();
      this.#runner.endGame();
    }
  }

  #onEvent(event: RoomEvent): void {
    if (event.type === "snapshot") this.#turnEndsAt = performance.now() + (event.room.game?.turnEndsInMs ?? Infinity);
    if (event.type === "presence") this.#noteAway(event.after.away.length > 0);
    if (event.type === "opponentArrived") this.#output?.say(`${this.#opponent} has joined.`);
    if (event.type === "closed") this.#closeReason = event.reason;
    if (event.type === "ended" && event.game.id !== this.#earlierGame) {
      this.#played++;
      this.#hooks.onGame(event.room, event.game, this.#symbol);
    }
    this.#nextEvent.resolve();
  }

  async #step(): Promise<void> {
    const { client, state } = this.#model;
    const { room } = state;
    this.#hooks.signal.throwIfAborted();
    if (this.#closeReason) throw new RoomClosed(closeReasonOf(this.#closeReason, room));
    if (mayAskRematch(state)) {
      this.#runner.endGame();
      await client.rematch(room);
    } else if (room.game?.turn) {
      await this.#playOrWait(room, room.game).catch((error: unknown) => this.#resign(room, error));
    } else {
      await this.#changed();
    }
  }

  async #playOrWait(room: RoomSnapshot, game: GameSnapshot): Promise<void> {
    const { bot } = this.#runner;
    const symbol = symbolToPlay(this.#model.state);
    if (!symbol) {
      // The program loads while the opponent thinks, unless programs are suspended between their turns.
      (await this.#runner.start()).rest();
      if (this.#model.state.room === room) await this.#changed();
      return;
    }
    const clock = new TurnClock(bot, room, () => this.#turnEndsAt);
    const move = await this.#runner.move({ game, rules: room.rules, symbol }, clock);
    if (bot.pauseMs) await sleep(Math.max(0, Math.min(bot.pauseMs, clock.roomMsLeft())), this.#hooks.signal);
    await this.#model.client.move(room, move);
  }

  async #resign(room: RoomSnapshot, error: unknown): Promise<void> {
    // A program that was told to stop has not crashed.
    this.#hooks.signal.throwIfAborted();
    if (!(error instanceof BotFault)) throw error;
    const resigned = this.#model.client.resign(room, error.fault);
    this.#runner.kill();
    this.#hooks.onFault(error.message);
    await resigned;
  }

  /** Goes on if the game ended, was taken back or was closed while the bot thought. */
  async #recover(error: unknown): Promise<void> {
    const { client, state } = this.#model;
    if (isRefusal(error, "room_not_found")) this.#closeReason ??= "gone";
    else if (!isRefusal(error, "game_over") && !isRefusal(error, "stale")) throw error;
    else await client.watch(state.room.code).catch((next: unknown) => this.#recover(next));
  }

  get #symbol(): PlayerSymbol {
    return ownSymbols(this.#model.state)[0] ?? "X";
  }

  get #opponent(): string {
    return nameOf(this.#model.state.room, opposite(this.#symbol));
  }

  #noteAway(isAway: boolean): void {
    const { game } = this.#model.state.room;
    if (!game || isAway === (this.#awaySince !== undefined)) return;
    this.#awaySince = isAway ? Date.now() : undefined;
    if (!game.turn) return;
    this.#output?.say(`${this.#opponent} ${isAway ? "is not connected. Waiting for them; Ctrl-C stops." : "is back."}`);
  }

  #hasOpponentLeft(): boolean {
    return this.#model.state.room.game?.turn === null && Date.now() - (this.#awaySince ?? Infinity) > AWAY_MS;
  }

  /** Resolves on the next event in the room, or after a moment. */
  #changed(): Promise<void> {
    this.#nextEvent = deferred();
    return within(CHECK_MS, this.#nextEvent.promise);
  }
}

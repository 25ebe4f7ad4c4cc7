import type { TableEvent } from "../follow/table.js";

/** Long enough for the computer's reply to read as a move of its own. */
const BEAT_MS = 400;

/** Passes a table's events on in order, holding each of the computer's moves until a beat after the last move. */
export class Pacer {
  readonly #show: (event: TableEvent) => void;
  readonly #held: TableEvent[] = [];
  #lastMoveAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(show: (event: TableEvent) => void) {
    this.#show = show;
  }

  add(event: TableEvent): void {
    this.#held.push(event);
    this.#release(false);
  }

  /** Shows everything now, for a player who has not waited for the beat. */
  hurry(): void {
    this.#release(true);
  }

  #release(atOnce: boolean): void {
    clearTimeout(this.#timer);
    for (let event = this.#held[0]; event; event = this.#held[0]) {
      const isComputers = event.type === "moved" && event.room.players[event.symbol]?.id === null;
      const wait = this.#lastMoveAt + BEAT_MS - Date.now();
      // A spectator of a fast bot would fall ever further behind, so only the latest move is held.
      const isLatest = (): boolean =>
        !this.#held.some((later, index) => index > 0 && ["moved", "started"].includes(later.type));
      if (isComputers && wait > 0 && !atOnce && isLatest()) {
        this.#timer = setTimeout(() => this.#release(true), wait);
        return;
      }
      if (event.type === "moved" || event.type === "started") this.#lastMoveAt = Date.now();
      this.#held.shift();
      this.#show(event);
    }
  }
}

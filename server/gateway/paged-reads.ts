import { MAX_PAGE_SIZE, type ParsedRequest } from "@tictactoe/shared/protocol";
import { ROOMS_IN_WELCOME } from "../rooms/lobby.js";
import { OWN_ROOMS } from "../services/quick-match.js";

/** Two full pages, so that no one connection can make another wait. */
const MOST_ROWS = 2 * MAX_PAGE_SIZE;

/** What loading a big game, replaying it and choosing the computer's reply count as. */
const REPLAY_ROWS = 25;

/**
 * How many rooms or games a request may read as a page, or the equal of that in other work that follows an answer
 * from the store. It is 0 for a move in a room that the connection follows, which is in memory.
 */
export function rowsFor(request: ParsedRequest, following: ReadonlySet<string>): number {
  switch (request.type) {
    case "list":
      // Finding the live games takes a page from each node, whatever the limit.
      return request.live ? MAX_PAGE_SIZE : request.limit;
    case "history":
      // Passing over the games of a variant reads whole pages, whatever the limit.
      return MAX_PAGE_SIZE;
    case "tournament.games":
      // Loading the tournament counts too.
      return Math.max(request.limit, REPLAY_ROWS);
    case "hello":
      return request.token ? ROOMS_IN_WELCOME : 0;
    case "create":
      if (request.opponent === "anyone") return OWN_ROOMS;
      return request.rules ? REPLAY_ROWS : 0;
    case "move":
    case "undo":
    case "resign":
    case "rematch":
      return following.has(request.room) ? 0 : REPLAY_ROWS;
    default:
      return 0;
  }
}

/**
 * Limits the rows that one address is reading from the store. Asking for a page costs little, so the scheduler would
 * start many, and their answers would then all arrive in one turn of the event loop.
 */
export class PagedReads {
  readonly #waiting: { readonly rows: number; readonly start: () => void }[] = [];
  #rows = 0;

  /** Runs a read when there is space for its rows, in the order asked. */
  async run<Result>(rows: number, read: () => Promise<Result>): Promise<Result> {
    if (this.#waiting.length === 0 && this.#rows + rows <= MOST_ROWS) this.#rows += rows;
    else await new Promise<void>((start) => this.#waiting.push({ rows, start }));
    try {
      return await read();
    } finally {
      this.#rows -= rows;
      this.#startWaiting();
    }
  }

  #startWaiting(): void {
    for (let next = this.#waiting[0]; next && this.#rows + next.rows <= MOST_ROWS; next = this.#waiting[0]) {
      this.#waiting.shift();
      this.#rows += next.rows;
      next.start();
    }
  }
}

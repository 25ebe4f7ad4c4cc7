// What the screen asks of the server about the tournament that it is in.
import { type GameRecord, MAX_PAGE_SIZE, type RoomSnapshot, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { FollowedTournament } from "../game/followed-tournament.js";
import { isRequestFailure } from "../game/request-failure.js";
import { LiveBoards } from "./live-boards.js";
import type { Message } from "./messages.js";

/** A request about the tournament that is followed. `enter` also makes the player ready for one game. */
export type TournamentRequest = { type: "inTournament" } & (
  | { action: "enter" | "start" | "finish" }
  | { action: "withdraw"; player: string }
);

/** News of that tournament, for whichever page is showing. With `paired`, the client has joined the room. */
export type TournamentNews =
  | { type: "snapshot"; tournament: TournamentSnapshot }
  | { type: "boards"; rooms: readonly RoomSnapshot[] }
  | { type: "paired"; room: RoomSnapshot }
  | { type: "closed"; reason: string };

/** Follows one tournament, and sends what happens in it as messages. */
export class TournamentEffects {
  readonly boards: LiveBoards;
  readonly #followed: FollowedTournament;
  #send: (message: Message) => void;
  /** Set once the player has entered from this window. One that only watches is not taken to their games. */
  #takesPart = false;
  #ownRoom: string | undefined;

  /** `isInUse` says whether the screen has a room open, or has asked for it. */
  constructor(
    client: Client,
    tournament: TournamentSnapshot,
    send: (message: Message) => void,
    isInUse: (code: string) => boolean,
  ) {
    this.#send = send;
    this.#followed = new FollowedTournament(client, tournament);
    this.boards = new LiveBoards(client, {
      tournament: () => this.#followed.tournament,
      isInUse: (code) => isInUse(code) || (this.#takesPart && code === this.#ownRoom),
      report: (rooms) => this.#report({ type: "boards", rooms }),
    });
  }

  /** Starts reporting. Set `takesPart` if the player is about to enter, and may have a game on already. */
  follow(takesPart: boolean): void {
    this.#takesPart = takesPart;
    this.#followed.follow((event) => {
      if (event.type !== "paired") return this.#report(event);
      this.#ownRoom = event.room;
      if (!this.#takesPart) return;
      void this.#followed.client.join(event.room).then(
        (room) => this.#report({ type: "paired", room }),
        (error: unknown) => {
          if (!isRequestFailure(error)) throw error;
          this.#send({ type: "failed", reason: error.message });
        },
      );
    });
  }

  /** Sends a request. What it changes arrives as a snapshot. */
  async ask(request: TournamentRequest): Promise<void> {
    const { client, tournament } = this.#followed;
    if (request.action === "withdraw") await client.tournaments.withdraw(tournament.code, request.player);
    else if (request.action !== "enter") await client.tournaments[request.action](tournament.code);
    else {
      this.#takesPart = true;
      await this.#followed.enter();
    }
  }

  /** The page of finished games that comes after the game `before`. */
  async games(before?: string): Promise<GameRecord[]> {
    const { client, tournament } = this.#followed;
    return (await client.tournaments.games(tournament.code, { limit: MAX_PAGE_SIZE, before })).games;
  }

  /** Stops reporting, and leaves the games that were shown. */
  stop(): void {
    this.#send = () => {};
    this.#followed.stop();
    this.boards.show(0);
  }

  #report(news: TournamentNews): void {
    this.#send({ type: "tournamentNews", news });
  }
}

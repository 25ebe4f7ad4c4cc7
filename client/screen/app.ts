import { messageOf } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { ConnectionError, RequestError } from "../api/errors.js";
import { rivalCommand, type Venue } from "../follow/venue.js";
import { handle } from "./handle.js";
import type { Input } from "./keys.js";
import { Navigator, type Start } from "./navigator.js";
import { HOME, type State } from "./state.js";
import { type Display, type Line, targetAt } from "./views/layout.js";
import { isTooSmall, view } from "./views/view.js";

/** Where the app is shown. */
export interface Screen {
  readonly display: Display;
  draw(lines: readonly Line[]): void;
  ring(): void;
}

/** How many keys may be typed ahead of the server's answer. */
const TYPE_AHEAD = 32;
/** Less than it takes to see a new page and aim at it. */
const SETTLE_MS = 200;

/** The loop of the full screen: a gesture changes the state and may start an action; each change is drawn. */
export class App {
  readonly navigator: Navigator;
  readonly #venue: Venue;
  readonly #screen: Screen;
  readonly #quit: () => void;
  #state: State;
  #lines: readonly Line[] = [];
  #isDrawPending = false;
  #isBusy = false;
  #sceneChangedAt = 0;
  readonly #typedAhead: Input[] = [];

  constructor(client: Client, venue: Venue, screen: Screen, quit: () => void) {
    this.#venue = venue;
    this.#screen = screen;
    this.#quit = quit;
    this.#state = {
      page: HOME,
      name: "",
      playerId: client.player.id,
      server: "",
      status: client.status,
      sharing: {
        join: venue.commandFor("join", "CODE"),
        watch: venue.commandFor("watch", "CODE"),
        rival: rivalCommand(venue, client),
        afar: venue.reachingFromAfar(client).join(" "),
      },
      choices: { level: "medium", side: 3, symbol: "X" },
      resumable: client.unfinishedRooms,
    };
    this.navigator = new Navigator(client, venue, {
      update: (change) => this.#setState(change(this.#state)),
      ring: () => screen.ring(),
      complain: (error) => this.#complain(error),
    });
    venue.onNotice = () => {
      this.redraw();
      this.#useTypedAhead();
    };
  }

  /** Whether the player has a game to come back to, besides the last one shown. */
  get hasOtherGame(): boolean {
    return this.#state.resumable.some(
      (code) => code !== this.navigator.table?.room.code || !this.navigator.table.playerId,
    );
  }

  /** Starts an action. Keys wait until the server has answered it. */
  act(action: Start): void {
    this.#isBusy = true;
    this.navigator
      .run(action)
      .catch((error) => this.#complain(error))
      .finally(() => {
        this.#isBusy = false;
        this.#useTypedAhead();
      });
  }

  /** Takes a key or a click. */
  input(input: Input): void {
    if (this.#typedAhead.length < TYPE_AHEAD) this.#typedAhead.push(input);
    this.#useTypedAhead();
  }

  /** Draws the state, once the changes in hand are all made. */
  redraw(): void {
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    setImmediate(() => {
      this.#isDrawPending = false;
      const { client } = this.navigator;
      this.#state = {
        ...this.#state,
        name: client.player.name,
        playerId: client.player.id,
        server: this.#venue.describeServer(client),
        status: client.status,
      };
      this.#lines = view(this.#state, this.#screen.display);
      this.#screen.draw(this.#lines);
    });
  }

  #useTypedAhead(): void {
    // While the server is away its answer may never come, so then only quitting is heard.
    while (!this.#isBusy || this.navigator.client.status !== "connected") {
      const input = this.#typedAhead.shift();
      if (!input) return;
      const gesture = input.type === "key" ? input.key : targetAt(this.#lines, input.x, input.y);
      if (!gesture) continue;
      this.navigator.hurry();
      if (this.#isTooSoon(input)) continue;
      const { state, action } = handle(this.#state, gesture);
      if (action?.type === "quit") this.#quit();
      else if (!this.#isBusy && !isTooSmall(this.#screen.display)) {
        this.#setState(state);
        if (action) this.act(action);
      }
    }
  }

  /** Whether an input was meant for what was showing a moment ago: a second click, or an Enter that a result overtook. */
  #isTooSoon(input: Input): boolean {
    if (Date.now() - this.#sceneChangedAt > SETTLE_MS) return false;
    return input.type === "click" || (sceneOf(this.#state) === "result" && ["enter", " "].includes(input.key));
  }

  #setState(state: State): void {
    if (sceneOf(state) !== sceneOf(this.#state)) this.#sceneChangedAt = Date.now();
    this.#state = state;
    this.redraw();
  }

  #complain(error: unknown): void {
    if (!(error instanceof RequestError || error instanceof ConnectionError)) throw error;
    this.#setState({ ...this.#state, notice: messageOf(error) });
  }
}

function sceneOf({ page }: State): string {
  return page.type === "room" && page.game?.turn === null ? "result" : page.type;
}

import { messageOf } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { ConnectionError, RequestError } from "../api/errors.js";
import type { Venue } from "../follow/venue.js";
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
  readonly #typedAhead: Input[] = [];

  constructor(client: Client, venue: Venue, screen: Screen, quit: () => void) {
    this.#venue = venue;
    this.#screen = screen;
    this.#quit = quit;
    this.#state = {
      page: HOME,
      name: "",
      server: "",
      status: client.status,
      sharing: {
        join: venue.commandFor("join", "CODE"),
        watch: venue.commandFor("watch", "CODE"),
        afar: venue.reachingFromAfar(client).join(" "),
      },
      choices: { level: "medium", symbol: "X" },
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
      const { state, action } = handle(this.#state, gesture);
      if (action?.type === "quit") this.#quit();
      else if (!this.#isBusy && !isTooSmall(this.#screen.display)) {
        this.#setState(state);
        if (action) this.act(action);
      }
    }
  }

  #setState(state: State): void {
    this.#state = state;
    this.redraw();
  }

  #complain(error: unknown): void {
    if (!(error instanceof RequestError || error instanceof ConnectionError)) throw error;
    this.#setState({ ...this.#state, notice: messageOf(error) });
  }
}

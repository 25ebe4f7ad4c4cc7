import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { sleep } from "../api/async.js";
import type { Client } from "../api/client.js";
import type { ConnectionStatus } from "../api/session.js";
import type { ChoicesFile } from "../identity/files.js";
import { type GuestAccess, ShareError, type ShareLinks } from "../terminal/share.js";
import type { Choices } from "../view-models/choices.js";
import { loadRecord, type RecordRow } from "../view-models/history.js";
import { pollOwnRooms } from "../view-models/lobby.js";
import { isRequestFailure, type Question } from "../view-models/model.js";
import { CLOCK_TICK_MS } from "../view-models/room.js";
import type { Device } from "../view-models/seats.js";
import { awaitsMatch } from "../view-models/viewpoint.js";
import type { CurrentTournament, Page, RoomPage } from "./state.js";
import type { Display, Input } from "./widgets/layout.js";

/** The id of the menu item that is selected at first, so that Enter starts a game. */
export const FIRST_ITEM = "computer";

/** What the screen needs from the command that runs it. */
export interface AppContext {
  readonly choicesFile: Pick<ChoicesFile, "load" | "save">;
  readonly links: ShareLinks;
  readonly connector: Device & {
    /** Says whose server keeps the games, if it is not the one that the user would expect. */
    readonly ownerNotice?: string;
    /** Takes a name as the person's own, and makes it the default for next time. */
    chooseName(name: string): void;
    /** Makes a server the one that printed commands name. */
    useServer(url: string): void;
    /** Stops the server, if this process hosts it, so that another terminal can take over. */
    stopHosting(): Promise<void>;
    /** Opens that server to the local network, or to its next address. Throws `ShareError` if it cannot. */
    startSharing(): Promise<void>;
  };
}

/** Something to do to the terminal or the process. */
export type TerminalAction = "bell" | "repaint" | "suspend" | "quit";

/** Whatever shows the app. */
interface Host {
  act(action: TerminalAction): void;
  /** Called at the end of each `change`. */
  onChange(): void;
}

/** A key, a click on something clickable, or pasted text. */
export type UserInput =
  { type: "key"; key: string } | { type: "click"; target: Input } | { type: "paste"; text: string };

/** Everything that the screen knows, and the work that it is waiting for. It knows nothing of the terminal. */
export class App {
  page: Page = { type: "home", selected: FIRST_ITEM };
  /** When the latest change began, in milliseconds. */
  now = Date.now();
  choices: Choices;
  status: ConnectionStatus = "connected";
  /** Whether the status is `delayed` because the server's store is down. */
  isStoreDown = false;
  /** The codes of the player's unfinished rooms, and of tournaments that they left in this window, latest first. */
  resumable: readonly string[] = [];
  /** Those rooms, as the server last listed them. */
  ownRooms: readonly RoomSnapshot[] = [];
  /** The player's record, as it was when the menu was last opened. */
  record: readonly RecordRow[] = [];
  /** The room that is showing or, on other pages, the one that showed last. It is summed up on exit. */
  lastRoom?: RoomPage;
  /** The room that was last followed or asked for, until it is left. */
  roomInUse?: string;
  /** The rooms in which the player in use has sat in this window. */
  readonly playedIn = new Set<string>();
  tournament?: CurrentTournament;
  /** A refusal or a warning, shown until the next key. */
  notice?: string;
  /** A notice for a room that has just opened. It waits for the first snapshot, since a new board clears the notice. */
  openingNotice?: string;
  /** A question that waits for `y` or `n`, and what `y` does. */
  asking?: Question & { confirm(): void };
  /** Whether keys are waiting for the server's answer. */
  isWaiting = false;
  /** The keys, clicks and pastes that have not been handled yet. */
  typedAhead: UserInput[] = [];
  /** What is where on the screen, and since when. */
  layout = { name: "home", since: 0 };

  #pending = new AbortController();
  #clockTick: NodeJS.Timeout | undefined;
  #unsubscribes: (() => void)[] = [];
  #stopPolling: (() => void) | undefined;
  #isChanging = false;
  #isDisposed = false;

  constructor(
    readonly context: AppContext,
    public client: Client,
    public display: Display,
    readonly host: Host,
  ) {
    this.choices = context.choicesFile.load();
    this.notice = this.openingNotice = context.connector.ownerNotice;
    this.#useClient();
  }

  get playerId(): string {
    return this.client.player.id;
  }

  /** How other people reach the server in use. */
  get guests(): GuestAccess {
    return this.context.links.forGuests(this.client);
  }

  /** Aborted by the next `cancelPending`. */
  get signal(): AbortSignal {
    return this.#pending.signal;
  }

  /** Every key, timer and answer changes the state inside this, so that the host hears of it once it is whole. */
  change(step: () => void = () => {}): void {
    if (this.#isDisposed) return;
    if (this.#isChanging) return void step();
    this.#isChanging = true;
    this.now = Date.now();
    step();
    this.host.onChange();
    this.#isChanging = false;
    clearTimeout(this.#clockTick);
    if (showsTime(this.page) && !this.#isDisposed) this.#clockTick = setTimeout(() => this.change(), CLOCK_TICK_MS);
  }

  /** Goes on once some work is done, unless its page has been left. A refusal becomes a notice. */
  when<T>(work: T | Promise<T>, then?: (result: T) => void, onRefusal?: (reason: string) => void): void {
    void this.#await(work, this.signal, then, onRefusal);
  }

  /** `when`, and keys wait for it. */
  request<T>(work: T | Promise<T>, then?: (result: T) => void): void {
    this.isWaiting = true;
    void this.#await(work, this.signal, then, undefined, true);
  }

  /** `when`, whichever page is showing by then. */
  inBackground<T>(work: Promise<T>, then?: (result: T) => void): void {
    void this.#await(work, undefined, then);
  }

  /** Goes on after a time, unless its page has been left. */
  after(ms: number, then: () => void): void {
    this.when(sleep(ms, this.signal), then);
  }

  /** Drops what the page was waiting for: its timers, its work and its question. */
  cancelPending(): void {
    this.#pending.abort();
    this.#pending = new AbortController();
    this.asking = undefined;
  }

  /** Shows a refusal, unless it is of a key that the end of the game overtook. */
  refuse(reason: string): void {
    const { page } = this;
    this.notice = page.type === "room" && page.room.game?.turn === null && page.lastKey ? undefined : reason;
  }

  /** Changes the player's choices, and saves them. */
  choose(changes: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    this.context.choicesFile.save(this.choices);
  }

  /** Starts or stops keeping the list of the player's unfinished rooms fresh. Starting also loads their record. */
  pollOwnRooms(isWanted: boolean): void {
    const { client } = this;
    if (!isWanted) {
      this.#stopPolling?.();
      this.#stopPolling = undefined;
    } else if (!this.#stopPolling) {
      this.inBackground(loadRecord(client), (record) => {
        if (client === this.client) this.record = record;
      });
      this.#stopPolling = pollOwnRooms(client, (rooms) => this.change(() => this.setOwnRooms(rooms)));
    }
  }

  /** Takes a fresh list. A code that no list has had is kept: a tournament, or a room that was left since the list was asked for. */
  setOwnRooms(rooms: readonly RoomSnapshot[]): void {
    const listed = new Set([...this.ownRooms, ...rooms].map(({ code }) => code));
    this.resumable = [...rooms.map(({ code }) => code), ...this.resumable.filter((code) => !listed.has(code))];
    this.ownRooms = rooms;
  }

  /** Puts a room or a tournament first among those that can be resumed, or takes it off that list. */
  setResumable(code: string, isResumable: boolean): void {
    this.resumable = [...(isResumable ? [code] : []), ...this.resumable.filter((each) => each !== code)];
  }

  /** Goes on with another connection, which may be another player's or to another server. */
  switchTo(client: Client): void {
    if (client === this.client) return;
    this.#stopListening();
    void this.client.close();
    this.client = client;
    this.context.connector.useServer(client.url);
    this.#useClient();
  }

  /** Stops every timer, poll and listener. The client stays open, for its owner to close. */
  dispose(): void {
    this.#isDisposed = true;
    clearTimeout(this.#clockTick);
    this.cancelPending();
    this.#stopListening();
  }

  async #await<T>(
    work: T | Promise<T>,
    signal: AbortSignal | undefined,
    then?: (result: T) => void,
    onRefusal?: (reason: string) => void,
    keysWait = false,
  ): Promise<void> {
    const [outcome] = await Promise.allSettled([work]);
    this.change(() => {
      if (keysWait) this.isWaiting = false;
      if (outcome.status === "fulfilled") {
        if (!signal?.aborted) then?.(outcome.value);
        return;
      }
      const error: unknown = outcome.reason;
      if (signal?.aborted && error === signal.reason) return;
      if (!isRequestFailure(error) && !(error instanceof ShareError)) throw error;
      if (signal?.aborted) return;
      this.refuse(error.message);
      onRefusal?.(error.message);
    });
  }

  #useClient(): void {
    const { client } = this;
    const setStatus = (isStoreDown = false): void => {
      // `closed` is never drawn: another client replaces this one, or the command ends, if need be with the reason.
      if (client.status !== "closed") this.status = client.status;
      this.isStoreDown = isStoreDown;
    };
    setStatus();
    this.#unsubscribes = [
      client.on("status", () => this.change(setStatus)),
      client.on("delay", ({ storeDown }) => this.change(() => setStatus(storeDown))),
    ];
    this.resumable = client.unfinishedRooms;
    this.ownRooms = this.record = [];
    this.lastRoom = this.tournament = undefined;
    this.playedIn.clear();
  }

  #stopListening(): void {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
    this.pollOwnRooms(false);
    this.lastRoom?.model.stop();
    this.tournament?.model.stop();
    this.tournament?.boards.show(0);
  }
}

/** Whether a page shows a running clock, the time waited for a match, or an arena's time left. */
function showsTime(page: Page): boolean {
  if (page.type === "tournament") return page.tournament.model.state.endsAt !== undefined;
  return page.type === "room" && !page.closeReason && (page.turnEndsAt !== undefined || awaitsMatch(page));
}

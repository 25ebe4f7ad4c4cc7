import type { Client } from "../api/client.js";
import type { ChoicesFile } from "../identity/files.js";
import type { TerminalInput } from "../terminal/keys.js";
import { colouriser } from "../terminal/output.js";
import { RawTerminal } from "../terminal/raw-terminal.js";
import { ShareError } from "../terminal/share.js";
import { rivalCommand, type ShareLinks } from "../terminal/share-links.js";
import { hasJobControl, type System, suspendJob } from "../terminal/system.js";
import { Effects } from "./effects.js";
import { exitSummary } from "./exit-summary.js";
import { boardsWanted } from "./pages/tournament.js";
import { Painter } from "./painter.js";
import type { Message, Next, ScreenConnector, Sharing, State, TerminalEffect } from "./state.js";
import { init, type Start, update, view } from "./update.js";
import { type Display, type Row, targetAt } from "./widgets/layout.js";

/** What the screen needs from the command that runs it. */
interface ScreenContext {
  readonly system: System;
  readonly choicesFile: Pick<ChoicesFile, "load" | "save">;
  readonly connector: ScreenConnector & {
    /** Says whose server keeps the games, if it is not the one that the user would expect. */
    readonly ownerNotice?: string;
    /** Stops the server, if this process hosts it, so that another terminal can take over. */
    stopHosting(): Promise<void>;
    /** Opens that server to the local network, or to its next address. Throws `ShareError` if it cannot. */
    startSharing(): Promise<void>;
  };
  /** Read anew each time, since it follows the server in use. */
  readonly links: ShareLinks;
}

/** The full screen's loop: each message goes through `update`, its effects are run, and the new state is drawn. */
export class Screen {
  /** Resolves once the player has quit, or the screen has been disposed of. */
  readonly disposed: Promise<void>;
  readonly #context: ScreenContext;
  readonly #terminal: RawTerminal;
  readonly #painter: Painter;
  readonly #effects: Effects;
  readonly #disposal = new AbortController();
  #state: State;
  /** The frame that is showing, which is what a click lands on. */
  #frame: readonly Row[] = [];
  #pendingDraw: NodeJS.Immediate | undefined;

  /** Takes over the terminal. However the process ends, the terminal is put back. */
  constructor(context: ScreenContext, client: Client, start: Start) {
    const { system, connector } = context;
    this.#context = context;
    this.disposed = new Promise((resolve) => this.#disposal.signal.addEventListener("abort", () => resolve()));
    this.#terminal = new RawTerminal(system, { input: (input) => this.#onInput(input), resize: () => this.#repaint() });
    this.#painter = new Painter(this.#terminal.capabilities);
    this.#effects = new Effects(
      client,
      connector,
      (message) => this.#send(message),
      (code) => code === this.#state.roomInUse,
    );
    const first = init(
      {
        display: this.#display,
        now: Date.now(),
        connection: this.#effects.connection,
        sharing: sharingFor(context.links, client),
        choices: context.choicesFile.load(),
        resumable: client.unfinishedRooms,
        notice: connector.ownerNotice,
      },
      start,
    );
    this.#state = first.state;

    // The monitor runs before a crash is reported, so that the report lands on the normal screen.
    system.on("uncaughtExceptionMonitor", this.dispose).on("exit", this.dispose).on("SIGTSTP", this.#suspend);
    system.stdin.on("end", this.dispose);
    this.#terminal.open();
    this.#apply(first);
  }

  /** Gives the terminal back, prints a summary, and stops every timer, listener and poll. It can be called twice. */
  readonly dispose = (): void => {
    if (this.#isDisposed) return;
    const { system, links } = this.#context;
    this.disposeSilently();
    system.stdout.write(`${exitSummary(this.#state, links, colouriser(system)).join("\n")}\n`);
  };

  /** `dispose` without the summary, whose advice on coming back is wrong once the connection has failed for good. */
  disposeSilently(): void {
    if (this.#isDisposed) return;
    const { system } = this.#context;
    this.#disposal.abort();
    clearImmediate(this.#pendingDraw);
    this.#effects.dispose();
    system.off("uncaughtExceptionMonitor", this.dispose).off("exit", this.dispose).off("SIGTSTP", this.#suspend);
    system.stdin.off("end", this.dispose);
    this.#terminal.close();
  }

  get #isDisposed(): boolean {
    return this.#disposal.signal.aborted;
  }

  get #display(): Display {
    return { ...this.#terminal.size, ...this.#terminal.capabilities };
  }

  #send(message: Message): void {
    if (this.#isDisposed) return;
    this.#apply(update(this.#state, { ...message, at: Date.now() }));
    // A new connection may be to another server, or to one that has been started again.
    if (message.type === "playerChanged" || message.type === "connection") this.#updateSharing();
  }

  #updateSharing(): void {
    this.#send({ type: "sharing", sharing: sharingFor(this.#context.links, this.#effects.client) });
  }

  async #share(): Promise<void> {
    try {
      await this.#context.connector.startSharing();
      this.#updateSharing();
    } catch (error) {
      if (!(error instanceof ShareError)) throw error;
      this.#send({ type: "failed", reason: error.message });
    }
    this.#send({ type: "settled" });
  }

  #apply({ state, effects = [] }: Next): void {
    if (state.choices !== this.#state.choices) this.#context.choicesFile.save(state.choices);
    this.#state = state;
    // Messages that arrive together are drawn as one frame.
    this.#pendingDraw ??= setImmediate(() => this.#draw());
    for (const effect of effects) {
      if (this.#isDisposed) return;
      if (effect.type === "terminal") this.#act(effect);
      else this.#effects.run(effect);
    }
    this.#effects.pollOwnRooms(this.#state.page.type === "home" && !this.#isDisposed);
    this.#effects.showBoards(this.#isDisposed ? 0 : boardsWanted(this.#state));
  }

  #draw(): void {
    this.#pendingDraw = undefined;
    this.#frame = view(this.#state);
    // With nothing to click, the mouse is left free to select text, such as a command to paste.
    this.#terminal.reportClicks(this.#frame.some((row) => row.some((span) => span.target)));
    this.#terminal.write(this.#painter.paint(this.#frame, this.#state.display.width));
  }

  #onInput(input: TerminalInput): void {
    const target = input.type === "click" && targetAt(this.#frame, input.x, input.y);
    if (target) this.#send({ type: "click", target });
    else if (input.type !== "click") this.#send(input);
  }

  #act({ action }: TerminalEffect): void {
    if (action === "bell") this.#terminal.write("\x07");
    else if (action === "repaint") this.#repaint();
    else if (action === "share") void this.#share();
    else if (action === "suspend") void this.#suspend();
    else this.dispose();
  }

  /** Has the next frame sent whole, at the window's current size. */
  #repaint(): void {
    this.#painter.reset();
    this.#send({ type: "resized", display: this.#display });
  }

  readonly #suspend = async (): Promise<void> => {
    const { system, connector } = this.#context;
    // A stopped process would freeze everybody who plays on its server.
    await connector.stopHosting();
    if (this.#isDisposed || !hasJobControl(system)) return;
    this.#terminal.close();
    await suspendJob(system, this.#disposal.signal);
    if (this.#isDisposed) return;
    this.#terminal.open();
    this.#repaint();
  };
}

function sharingFor(links: ShareLinks, client: Client): Sharing {
  return { ...links.forGuests(client), rival: rivalCommand(links, client.player.name), isSharing: links.isSharing };
}

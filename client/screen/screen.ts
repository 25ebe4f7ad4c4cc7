import type { Client } from "../api/client.js";
import type { TerminalInput } from "../terminal/keys.js";
import { colouriser } from "../terminal/output.js";
import { RawTerminal } from "../terminal/raw-terminal.js";
import { hasJobControl, type System, suspendJob } from "../terminal/system.js";
import { App, type AppContext, type TerminalAction } from "./app.js";
import { exitSummary } from "./exit-summary.js";
import { boardsWanted } from "./pages/tournament.js";
import { paint } from "./painter.js";
import { openFirstPage, receiveInput, type Start, useTypedAhead, view } from "./update.js";
import { type Row, targetAt } from "./widgets/layout.js";

/** Shows the app on a terminal: it hands in the keys, and draws each change. */
export class Screen {
  /** Resolves once the player has quit, or the screen has been disposed of. */
  readonly disposed: Promise<void>;
  readonly #system: System;
  readonly #terminal: RawTerminal;
  readonly #app: App;
  readonly #disposal = new AbortController();
  /** The frame that is showing, which is what a click lands on. */
  #frame: readonly Row[] = [];
  #pendingDraw: NodeJS.Immediate | undefined;

  /** Takes over the terminal. However the process ends, the terminal is put back. */
  constructor(context: AppContext & { readonly system: System }, client: Client, start: Start) {
    const { system } = context;
    this.#system = system;
    this.disposed = new Promise((resolve) => this.#disposal.signal.addEventListener("abort", () => resolve()));
    this.#terminal = new RawTerminal(system, { input: (input) => this.#onInput(input), resize: () => this.#repaint() });
    const host = { act: (action: TerminalAction) => this.#act(action), onChange: () => this.#onChange() };
    this.#app = new App(context, client, this.#terminal.display, host);

    // The monitor runs before a crash is reported, so that the report lands on the normal screen.
    system.on("uncaughtExceptionMonitor", this.dispose).on("exit", this.dispose).on("SIGTSTP", this.#suspend);
    system.stdin.on("end", this.dispose);
    this.#terminal.open();
    this.#app.change(() => openFirstPage(this.#app, start));
  }

  /** Gives the terminal back, prints a summary, and stops every timer, listener and poll. It can be called twice. */
  readonly dispose = (): void => {
    if (this.#isDisposed) return;
    this.disposeSilently();
    this.#system.stdout.write(`${exitSummary(this.#app, colouriser(this.#system)).join("\n")}\n`);
  };

  /** `dispose` without the summary, whose advice on coming back is wrong once the connection has failed for good. */
  disposeSilently(): void {
    if (this.#isDisposed) return;
    const system = this.#system;
    this.#disposal.abort();
    clearImmediate(this.#pendingDraw);
    this.#app.dispose();
    system.off("uncaughtExceptionMonitor", this.dispose).off("exit", this.dispose).off("SIGTSTP", this.#suspend);
    system.stdin.off("end", this.dispose);
    this.#terminal.close();
  }

  get #isDisposed(): boolean {
    return this.#disposal.signal.aborted;
  }

  #onChange(): void {
    const app = this.#app;
    useTypedAhead(app);
    if (this.#isDisposed) return;
    // Changes that come together are drawn as one frame.
    this.#pendingDraw ??= setImmediate(() => this.#draw());
    app.pollOwnRooms(app.page.type === "home");
    app.tournament?.boards.show(boardsWanted(app));
  }

  #draw(): void {
    this.#pendingDraw = undefined;
    this.#frame = view(this.#app);
    // With nothing to click, the mouse is left free to select text, such as a command to paste.
    this.#terminal.reportClicks(this.#frame.some((row) => row.some((span) => span.target)));
    this.#terminal.show(this.#frame.map((row) => paint(row, this.#app.display)));
  }

  #onInput(input: TerminalInput): void {
    const target = input.type === "click" && targetAt(this.#frame, input.x, input.y);
    if (target) receiveInput(this.#app, { type: "click", target });
    else if (input.type !== "click") receiveInput(this.#app, input);
  }

  #act(action: TerminalAction): void {
    if (action === "bell") this.#terminal.write("\x07");
    else if (action === "repaint") this.#repaint();
    else if (action === "suspend") void this.#suspend();
    else this.dispose();
  }

  /** Has the next frame sent whole, at the window's current size. */
  #repaint(): void {
    this.#terminal.forgetFrame();
    this.#app.display = this.#terminal.display;
    this.#app.change();
  }

  readonly #suspend = async (): Promise<void> => {
    // A stopped process would freeze everybody who plays on its server.
    await this.#app.context.connector.stopHosting();
    if (this.#isDisposed || !hasJobControl(this.#system)) return;
    this.#terminal.close();
    await suspendJob(this.#system, this.#disposal.signal);
    if (this.#isDisposed) return;
    this.#terminal.open();
    this.#repaint();
  };
}

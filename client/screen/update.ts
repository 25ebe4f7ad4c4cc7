// Hands each input to the page that is showing, and puts that page's view into the frame.

import { plainKey } from "../terminal/keys.js";
import type { Review } from "../view-models/review.js";
import type { SeatQuestion } from "../view-models/seats.js";
import type { App, TerminalAction, UserInput } from "./app.js";
import { spectate, watchTournament } from "./navigation.js";
import { updateHome, viewHome } from "./pages/home.js";
import { watchLiveGames } from "./pages/lobby.js";
import { openPractice } from "./pages/practice.js";
import { receivePaste, updatePrompt, viewPrompt } from "./pages/prompt.js";
import { openReplay } from "./pages/replay.js";
import { updateRoom, viewRoom } from "./pages/room.js";
import { updateTournament, viewTournament } from "./pages/tournament.js";
import { openSeat, openWhichSeat, type Seated } from "./seats.js";
import { frame } from "./widgets/frame.js";
import { centreEach, clip, type Display, type Input, middle, type Row, wrap } from "./widgets/layout.js";

/** What the screen opens on. `watchLive` shows the lobby until a game is live, and then one live game after another. */
export type Start =
  | { type: "home" }
  | { type: "watchLive" }
  | { type: "watch"; code: string }
  | { type: "tournament"; code: string; enter: boolean }
  | ({ type: "seated" } & Seated)
  | { type: "whichSeat"; question: SeatQuestion }
  | { type: "review"; review: Review; origin: { type: "home" | "file" } }
  | { type: "practice" };

/** Goes from the menu, where an app begins, to the page that was asked for. */
export function openFirstPage(app: App, start: Start): void {
  if (start.type === "watchLive") watchLiveGames(app);
  if (start.type === "watch") spectate(app, start.code);
  if (start.type === "tournament") watchTournament(app, start.code, start.enter);
  if (start.type === "seated") openSeat(app, start);
  if (start.type === "whichSeat") openWhichSeat(app, start.question);
  if (start.type === "review") openReplay(app, start.review, undefined, start.origin.type === "file");
  if (start.type === "practice") openPractice(app);
}

/** How many keys may be typed ahead of the server's answer. */
const MAX_TYPED_AHEAD = 32;
/** Less than it takes a person to see a new layout and aim at it. */
const REACTION_MS = 200;
const SMALLEST = { width: 34, height: 13 };

const CONTROL_KEYS = new Map<string, TerminalAction>([
  ["ctrl-c", "quit"],
  ["ctrl-d", "quit"],
  ["ctrl-z", "suspend"],
  ["ctrl-l", "repaint"],
]);
const ALIASES = new Map(Object.entries({ k: "up", j: "down", h: "left", l: "right", " ": "enter", tab: "down" }));

/** Takes a key, a click or a paste. A control key acts at once; anything else joins the queue for `useTypedAhead`. */
export function receiveInput(app: App, input: UserInput): void {
  const action = input.type === "key" && CONTROL_KEYS.get(input.key);
  if (action) app.host.act(action);
  else if (app.typedAhead.length < MAX_TYPED_AHEAD) app.change(() => app.typedAhead.push(input));
}

/** Handles queued keys and clicks in order, until one of them has to wait for the server. Call it after each change. */
export function useTypedAhead(app: App): void {
  noteLayout(app);
  // While the server is away its answer may never come, so the queue is still read then, to find a `q`.
  const input = app.isWaiting && app.status === "connected" ? undefined : app.typedAhead.shift();
  if (!input) return;
  // A key must act on the board as it really is.
  if (app.page.type === "room") app.page.model.reveal();
  noteLayout(app);
  if (input.type !== "paste") handle(app, input);
  else if (!app.isWaiting) receivePaste(app, input.text);
  useTypedAhead(app);
}

/** Records the time if what is where on the screen has changed, so that input aimed at the old layout is ignored. */
function noteLayout(app: App): void {
  const { page } = app;
  const name = page.type === "room" && page.room.game?.turn === null ? "result" : page.type;
  if (name !== app.layout.name) app.layout = { name, since: app.now };
}

function handle(app: App, raw: Exclude<UserInput, { type: "paste" }>): void {
  if (isTooSoon(app, raw)) return;
  const input: Input = raw.type === "click" ? raw.target : raw;
  // In a prompt every letter is text.
  const typed = app.page.type === "prompt" ? "" : plainKey(input.key ?? "").toLowerCase();
  const key = ALIASES.get(typed) ?? typed;
  if (key === "q") {
    app.typedAhead = [];
    app.host.act("quit");
    return;
  }
  if (isTooSmall(app.display)) return;
  app.notice = undefined;
  if (app.isWaiting) app.notice = "Not done: the server is away. Try again when it is back.";
  else if (/^(?!\p{Script=Latin})\p{L}$/u.test(key))
    app.notice = "The keys are Latin letters. Switch your keyboard's layout.";
  else if (!answersQuestion(app, key)) updatePage(app, key ? { key } : input);
}

function updatePage(app: App, input: Input): void {
  const { page } = app;
  if (page.type === "home") updateHome(app, page, input);
  else if (page.type === "prompt") updatePrompt(app, page, input);
  else if (page.type === "room") updateRoom(app, page, input);
  else if (page.type === "tournament") updateTournament(app, page, input);
  else page.update(input);
}

/** Only `y` confirms. Any other key withdraws the question. Returns whether that has used the key up. */
function answersQuestion(app: App, key: string): boolean {
  const { asking, page } = app;
  if (!asking) return false;
  app.asking = undefined;
  // On the widest boards an action's key is also a column.
  if (page.type === "room" && page.typed && /^\d$/.test(key)) return false;
  if (page.type === "room") page.typed = "";
  if (key === "y") asking.confirm();
  return true;
}

/** Whether an input was aimed at the previous layout: the second half of a double click, or an Enter as a game ended or as a tournament's began. */
function isTooSoon({ now, layout, page }: App, input: Exclude<UserInput, { type: "paste" }>): boolean {
  if (now - layout.since > REACTION_MS) return false;
  const isUnexpected = layout.name === "result" || (page.type === "room" && page.room.tournament !== undefined);
  return input.type === "click" || (isUnexpected && ["enter", " "].includes(input.key));
}

/** The whole screen. It changes nothing, and has exactly as many rows as the window. */
export function view(app: App): Row[] {
  const { display } = app;
  const rows = isTooSmall(display) ? tooSmall(display) : viewPage(app);
  return middle(rows, display.height).map((row) => clip(row, display.width));
}

function viewPage(app: App): Row[] {
  const { page } = app;
  if (page.type === "home") return frame(app, viewHome(app, page));
  if (page.type === "prompt") return frame(app, viewPrompt(app, page));
  if (page.type === "room") return frame(app, viewRoom(app, page));
  return page.type === "tournament" ? frame(app, viewTournament(app, page)) : page.view();
}

function isTooSmall({ width, height }: Display): boolean {
  return width < SMALLEST.width || height < SMALLEST.height;
}

function tooSmall({ width }: Display): Row[] {
  const heading = ["Window", "too small."].flatMap((text) => wrap(text, width, "bold"));
  return centreEach([...heading, ...wrap(`Needs ${SMALLEST.width}x${SMALLEST.height}.`, width)], width);
}

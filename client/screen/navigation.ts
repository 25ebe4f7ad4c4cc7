// Going from page to page: the requests and actions that lead to one, and following its room and its tournament.
import type { RoomOptions, RoomSnapshot, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { tournamentCloseReasonOf } from "../text/tournament.js";
import { centreOf } from "../view-models/game.js";
import { LiveBoards } from "../view-models/live-boards.js";
import { type Action, offered } from "../view-models/model.js";
import { type Role, RoomModel } from "../view-models/room.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { isEntrant, mayEnter } from "../view-models/standings.js";
import { TournamentModel } from "../view-models/tournament.js";
import { mayResume } from "../view-models/viewpoint.js";
import { type App, FIRST_ITEM } from "./app.js";
import { moveCursorAfter } from "./cursor.js";
import type { CurrentTournament, Page, Prompt, RoomPage } from "./state.js";
import { isNarrow, type KeyHint } from "./widgets/frame.js";
import type { Display } from "./widgets/layout.js";

/** The events after which a notice speaks of a board that is gone. */
const BOARD_CHANGES: readonly RoomEvent["type"][] = ["started", "moved", "rewound", "ended", "closed", "offered"];
/** How long the end of a tournament's game is shown, before the standings are. */
const RESULT_MS = 2500;

/** Cancels what the page was waiting for, and leaves its room and its tournament. */
export function leavePage(app: App): void {
  leaveTournament(app);
  leaveRoom(app);
  app.cancelPending();
}

/** Leaves the page that is showing, for another. */
export function openPage(app: App, page: Page): void {
  leavePage(app);
  app.page = page;
}

/** Goes to the menu. */
export function openHome(app: App): void {
  openPage(app, { type: "home", selected: FIRST_ITEM });
}

/** Asks a question, with an empty field. */
export function openPrompt(app: App, prompt: Prompt): void {
  openPage(app, { ...prompt, type: "prompt", text: "" });
}

/** Goes to a room that the client has just created, joined or begun to watch, and leaves any other. A seat in a tournament leads into it. */
export function openRoom(app: App, room: RoomSnapshot, role: Role): void {
  const isInside = isInTournament(app, room);
  if (room.code !== app.lastRoom?.room.code) leaveRoom(app);
  if (!isInside) leaveTournament(app);
  app.cancelPending();
  followRoom(app, room, role);
  if (!isInside && room.tournament && role === "player") watchTournament(app, room.tournament);
}

/** Shows a room and follows it. It cancels nothing, so one live game can give way to the next. */
export function followRoom(app: App, room: RoomSnapshot, role: Role): void {
  const model = new RoomModel(app.client, room, { role, choices: app.choices, pacesComputer: true });
  const aim = { cursor: centreOf(room.rules), typed: "" };
  const page: RoomPage = { ...model.state, ...aim, type: "room", model, openedAt: app.now };
  app.lastRoom?.model.stop();
  app.page = app.lastRoom = page;
  app.roomInUse = room.code;
  if (role === "player") app.playedIn.add(room.code);
  model.subscribe((events) =>
    app.change(() => {
      Object.assign(page, model.state);
      if (app.page === page) for (const event of events) showEvent(app, page, event);
    }),
  );
  model.start();
}

function showEvent(app: App, page: RoomPage, event: RoomEvent): void {
  const { type } = event;
  if (type === "call") app.host.act("bell");
  moveCursorAfter(page, event);
  if (type === "started" || type === "ended" || type === "closed") app.asking = undefined;
  if (BOARD_CHANGES.includes(type)) app.notice = undefined;
  if (type === "snapshot" && app.openingNotice) [app.notice, app.openingNotice] = [app.openingNotice, undefined];
  const isOver = type === "closed" || (type === "snapshot" && page.room.game?.turn === null);
  if (isOver && page.room.tournament) showStandingsSoon(app, page.room);
}

function showStandingsSoon(app: App, room: RoomSnapshot): void {
  app.after(RESULT_MS, () => {
    // A replay that has been asked for is about to open.
    if (app.isWaiting) showStandingsSoon(app, room);
    else if (isInTournament(app, room)) showTournament(app);
  });
}

/** Leaves the room that is being followed, if there is one, and notes whether the player can resume it. */
function leaveRoom(app: App): void {
  const page = app.lastRoom;
  if (!page || page.isLeft) return;
  const { code } = page.room;
  page.isLeft = true;
  page.model.stop();
  app.inBackground(app.client.leave(code));
  if (page.playerId) app.setResumable(code, mayResume(page) && !isClosed(page));
  if (app.roomInUse === code) app.roomInUse = undefined;
}

/** Whether a room is gone. Leaving one closes it if its game has not begun. */
export function isClosed({ closeReason, isLeft = false, room }: RoomPage): boolean {
  return closeReason !== undefined || (isLeft && !room.game);
}

/** Asks for a tournament, and opens it. */
export function watchTournament(app: App, code: string, enters = false): void {
  app.request(app.client.tournaments.watch(code), (snapshot) => openTournament(app, snapshot, enters));
}

/** Follows a tournament, and shows it unless one of its games is showing. With `enters` the player enters it, if they may. */
export function openTournament(app: App, snapshot: TournamentSnapshot, enters: boolean): void {
  const model = new TournamentModel(app.client, snapshot, enters);
  const boards = new LiveBoards(model, (code) => code === app.roomInUse);
  const tournament = { model, boards, snapshot, part: model.state.part };
  const ifStillIn = (step: () => void): void => {
    if (app.tournament === tournament) app.change(step);
  };
  const showPairing = (room: RoomSnapshot): void => {
    app.notice = undefined;
    app.typedAhead = [];
    openRoom(app, room, "player");
    app.host.act("bell");
  };
  boards.subscribe(() => app.change());
  model.subscribe(([event]) =>
    ifStillIn(() => {
      takeNews(app, tournament);
      if (event?.type === "paired" && model.takesPart)
        app.inBackground(app.client.join(event.room), (room) => ifStillIn(() => showPairing(room)));
    }),
  );
  app.tournament = tournament;
  app.setResumable(snapshot.code, false);
  if (app.page.type !== "room" || !isInTournament(app, app.page.room)) showTournament(app);
  model.start();
  if (enters && mayEnter(snapshot)) app.request(model.enter());
}

function takeNews(app: App, tournament: CurrentTournament): void {
  const { tournament: snapshot, part, closeReason } = tournament.model.state;
  if (closeReason) {
    openHome(app);
    app.setResumable(snapshot.code, false);
    app.notice = tournamentCloseReasonOf(closeReason, `Tournament ${snapshot.code}`);
  } else if (app.page.type === "tournament" && snapshot.state !== tournament.snapshot.state) {
    app.page = { type: "tournament", tournament };
    app.asking = undefined;
  }
  Object.assign(tournament, { snapshot, part });
}

/** Goes to the tournament's page. The player's own room is still followed, so that its turn and its result show there. */
export function showTournament(app: App, selected?: string): void {
  const { tournament } = app;
  if (!ownGameIn(app)) leaveRoom(app);
  app.cancelPending();
  app.page = tournament ? { type: "tournament", tournament, selected } : { type: "home", selected: FIRST_ITEM };
}

/** Leaves the tournament, if there is one. Until it has finished, its organiser and its entrants can resume it. */
function leaveTournament(app: App): void {
  if (!app.tournament) return;
  const { snapshot, model, boards } = app.tournament;
  const isTheirs = snapshot.organiser === app.playerId || isEntrant(snapshot, app.playerId);
  app.tournament = undefined;
  model.stop();
  boards.show(0);
  app.inBackground(app.client.tournaments.leave(snapshot.code));
  app.setResumable(snapshot.code, isTheirs && snapshot.state !== "finished");
}

/** Whether a room is one of the games of the tournament that the screen is in. */
export function isInTournament({ tournament }: App, room: RoomSnapshot): boolean {
  return tournament !== undefined && room.tournament === tournament.snapshot.code;
}

/** The player's game in the tournament, running or over, if that is the room which showed last. */
export function ownGameIn(app: App): RoomPage | undefined {
  const { lastRoom } = app;
  return lastRoom?.playerId && isInTournament(app, lastRoom.room) ? lastRoom : undefined;
}

/** Opens a room, and goes to it. */
export function startGame(app: App, options: RoomOptions): void {
  app.request(app.client.create(options), (room) => openRoom(app, room, "player"));
}

/** Goes to a room as a spectator. */
export function spectate(app: App, code: string): void {
  app.roomInUse = code;
  app.request(app.client.watch(code, { spectate: true }), (room) => openRoom(app, room, "spectator"));
}

/** The action that a key takes. */
export function actionForKey(key: string, actions: readonly Action[]): Action | undefined {
  return actions.find(({ keys }) => keys?.includes(key));
}

/** A hint for each action that is offered and has a key. */
export function hintsFor(actions: readonly Action[], display: Display): KeyHint[] {
  return offered(actions).flatMap(({ keys: [key] = [], label, shortLabels }): KeyHint[] => {
    const does = shortLabels?.at(isNarrow(display) ? -1 : 0) ?? label.toLowerCase();
    return key ? [[key.replace("escape", "esc"), does]] : [];
  });
}

/** Takes an action, or first asks its question. `replay` opens a replay that it leads to. */
export function takeAction(app: App, action: Action, replay?: (gameId: string) => void): void {
  const { question, refusal, run, leadsTo } = action;
  const goOn = (): void => {
    if (leadsTo?.type === "replay") replay?.(leadsTo.gameId);
    if (leadsTo?.type !== "game") return;
    if (leadsTo.chooses) app.choose(leadsTo.chooses);
    if (leadsTo.leaves) openHome(app);
    startGame(app, leadsTo.options);
  };
  const confirm = run ? () => app.request(run(), goOn) : goOn;
  if (refusal) app.notice = refusal;
  else if (question) app.asking = { ...question, confirm };
  else confirm();
}

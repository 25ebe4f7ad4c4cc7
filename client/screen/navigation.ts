// Going from page to page: the requests and actions that lead to one, and following its room and its tournament.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { isTournamentCode, type RoomOptions, type RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { nameProblem, suggestName } from "../text/choices.js";
import { REVIEWING } from "../text/review.js";
import { nameOf } from "../text/room.js";
import { tournamentCloseReasonOf } from "../text/tournament.js";
import { emptySeatOf, seatQuestionOf } from "../text/viewpoint.js";
import { centreOf } from "../view-models/game.js";
import { LiveBoards } from "../view-models/live-boards.js";
import { type Action, offered } from "../view-models/model.js";
import { ReplayModel, type Review } from "../view-models/review.js";
import { type Role, RoomModel } from "../view-models/room.js";
import type { RoomEvent } from "../view-models/room-events.js";
import {
  findSeat,
  joinRoom,
  type SeatQuestion,
  type TakenSeat,
  takeOtherSeat,
  takeSeatOf,
} from "../view-models/seats.js";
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

/** Goes to a page. What the last page was waiting for is cancelled, and its room and its tournament are left. */
export function openPage(app: App, page: Page): void {
  leaveTournament(app);
  leaveRoom(app);
  app.cancelPending();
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

/** Unlike other pages a replay does not leave the room that was showing, or the opponent would be told that the player had gone. */
export function openReplay(app: App, review: Review, goBack = () => openHome(app), isFromFile = false): void {
  app.cancelPending();
  app.notice = undefined;
  app.page = { type: "replay", replay: new ReplayModel(review, app.playerId), goBack, isFromFile };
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

/** Returns to the player's seat in a room, or to a tournament. If that fails, it is offered again only if the server still lists it. */
export function resume(app: App, code: string): void {
  if (!app.ownRooms.some((room) => room.code === code)) app.setResumable(code, false);
  if (isTournamentCode(code)) watchTournament(app, code);
  else {
    app.roomInUse = code;
    app.request(seatIn(app, app.client, code), (seat) => openFoundSeat(app, { ...seat, offersOtherSeat: false }));
  }
}

/** Takes a seat in a room, or finds that it has to ask which one. */
export function seatIn(app: App, client: Client, code: string): Promise<TakenSeat | SeatQuestion> {
  return app.playedIn.has(code) ? joinRoom(client, code) : findSeat(app.context.connector, client, code);
}

/** Goes to what `seatIn` found, and says so if that is another player's seat. */
export function openFoundSeat(app: App, seat: TakenSeat | SeatQuestion): void {
  if ("empty" in seat) openWhichSeat(app, seat);
  else
    openSeat(app, { ...seat, notice: seat.client === app.client ? undefined : emptySeatOf(seat.client.player.name) });
}

/** Asks who is at this keyboard. An empty answer is the seat of the name in use. */
export function openWhichSeat(app: App, question: SeatQuestion): void {
  const { room } = question;
  openPrompt(app, {
    question: `Which player are you? (X for ${nameOf(room, "X")}, O for ${nameOf(room, "O")})`,
    note: seatQuestionOf(question),
    enter: "play",
    placeholder: room.players.O?.id === app.playerId ? "O" : "X",
    problemOf: (answer) => (/^[xo]$/i.test(answer) ? undefined : "Type X or O."),
    submit(answer) {
      const taking = takeSeatOf(app.context.connector, app.client, room, /x/i.test(answer) ? "X" : "O");
      app.request(taking, (seat) => openSeat(app, seat));
    },
  });
}

/** A seat that has just been taken, perhaps as another player of this device, and what to say about it. */
export interface Seated extends Partial<TakenSeat> {
  readonly room: RoomSnapshot;
  readonly notice?: string;
}

/** Goes to a seat's room, or first offers the other seat. */
export function openSeat(app: App, { client = app.client, room, offersOtherSeat, notice }: Seated): void {
  app.switchTo(client);
  app.openingNotice = notice ?? app.openingNotice;
  const sitDown = (): void => openRoom(app, room, "player");
  if (!offersOtherSeat) return void sitDown();
  openPrompt(app, {
    question: "This is your own room. To take the other seat, give another name:",
    enter: "join",
    placeholder: suggestName(client.player.name),
    escape: { does: "keep your seat", run: sitDown },
    problemOf: (name) => nameProblem(name, client.player.name),
    submit: (name) =>
      app.request(takeOtherSeat(app.context.connector, { client, room }, name), (seat) => openSeat(app, seat)),
  });
}

/** Opens the replay of a game, and says meanwhile that it is being reviewed. */
export function requestReplay(app: App, gameId: string, goBack?: () => void): void {
  app.notice = REVIEWING;
  app.request(app.client.review(gameId), (review) => openReplay(app, review, goBack));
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

/** Takes an action, or first asks its question. A replay that it leads to returns by `goBack`. */
export function takeAction(app: App, { question, refusal, run, leadsTo }: Action, goBack?: () => void): void {
  const goOn = (): void => {
    if (leadsTo?.type === "replay") requestReplay(app, leadsTo.gameId, goBack);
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

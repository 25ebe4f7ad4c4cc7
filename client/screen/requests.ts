// What more than one page asks of the server, and where each answer leads. A view model's actions are among them.

import { isTournamentCode, type RoomOptions, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { REVIEWING } from "../text/review.js";
import { nameOf } from "../text/room.js";
import { emptySeatOf, seatQuestionOf } from "../text/viewpoint.js";
import { type Action, offered } from "../view-models/model.js";
import { findSeat, joinRoom, type SeatQuestion, type TakenSeat, takeSeatOf } from "../view-models/seats.js";
import type { App } from "./app.js";
import { openHome, openPage, openPrompt, openReplay, openRoom, watchTournament } from "./navigation.js";
import { isNarrow, type KeyHint } from "./widgets/frame.js";
import type { Display } from "./widgets/layout.js";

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

/** Asks who is at this keyboard, with the seat of the name in use selected. */
export function openWhichSeat(app: App, question: SeatQuestion): void {
  const { room } = question;
  const items = SYMBOLS.map((symbol) => ({ cells: [`${symbol} ${nameOf(room, symbol)}`] }));
  const list = {
    headings: ["Which player are you?"],
    names: [],
    items,
    selected: room.players.O?.id === app.playerId ? 1 : 0,
  };
  const choose = (index: number): void =>
    app.request(takeSeatOf(app.context.connector, app.client, room, index ? "O" : "X"), (seat) => openSeat(app, seat));
  openPage(app, { type: "choice", title: room.code, note: seatQuestionOf(question), ...list, choose });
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
  if (offersOtherSeat) openPrompt(app, { asks: "otherSeat", room });
  else openRoom(app, room, "player");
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

// Taking a seat, and the questions that come first when it is not clear whose it is.
import { isTournamentCode, type RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { nameProblem, suggestName } from "../text/choices.js";
import { nameOf } from "../text/room.js";
import { emptySeatOf, seatQuestionOf } from "../text/viewpoint.js";
import {
  findSeat,
  joinRoom,
  type SeatQuestion,
  type TakenSeat,
  takeOtherSeat,
  takeSeatOf,
} from "../view-models/seats.js";
import type { App } from "./app.js";
import { openPrompt, openRoom, watchTournament } from "./navigation.js";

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

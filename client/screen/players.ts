// The requests that can change who the screen plays as, or on which server.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Device, findSeat, takeSeatOf } from "../game/own-seat.js";
import { joinRoom, takeOtherSeat } from "../game/taken-seat.js";
import { emptySeatOf } from "../text/own-games.js";
import type { Message } from "./messages.js";

/** What the screen needs of whatever makes its connections. */
export interface ScreenConnector extends Device {
  /** Takes a name as the person's own, and makes it the default for next time. */
  chooseName(name: string): void;
  /** Makes a server the one that printed commands name. */
  useServer(url: string): void;
}

/** A request for a seat, or for another name. */
export type PlayerRequest =
  | { type: "resume" | "join"; code: string }
  | { type: "takeSeat"; room: RoomSnapshot; symbol: PlayerSymbol }
  | { type: "takeOtherSeat"; room: RoomSnapshot; name: string }
  | { type: "changeName"; name: string };

/** What came of a request, and the connection to go on with. */
export interface Answer {
  readonly client: Client;
  readonly message?: Message;
}

/** Sends a request. `playedIn` has the codes of the rooms where this connection's player has sat in this window. */
export async function askAsPlayer(
  connector: ScreenConnector,
  client: Client,
  request: PlayerRequest,
  playedIn: ReadonlySet<string>,
): Promise<Answer> {
  switch (request.type) {
    case "resume":
    case "join": {
      const { code } = request;
      const seat = await (playedIn.has(code) ? joinRoom(client, code) : findSeat(connector, client, code));
      if ("empty" in seat) return { client, message: { type: "whichSeat", question: seat } };
      const offersOtherSeat = request.type === "join" && seat.offersOtherSeat;
      const notice = seat.client === client ? undefined : emptySeatOf(seat.client.player.name);
      return { client: seat.client, message: { type: "seated", room: seat.room, offersOtherSeat, notice } };
    }
    case "takeSeat":
    case "takeOtherSeat": {
      const { room } = request;
      const seat = await (request.type === "takeSeat"
        ? takeSeatOf(connector, client, room, request.symbol)
        : takeOtherSeat(connector, { client, room }, request.name));
      return { client: seat.client, message: { type: "seated", room: seat.room } };
    }
    case "changeName": {
      const renamed = await connector.connect(request.name, client.url);
      connector.chooseName(request.name);
      return { client: renamed, message: { type: "renamed" } };
    }
  }
}

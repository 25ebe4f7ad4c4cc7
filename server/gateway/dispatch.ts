import { type ParsedRequest, PROTOCOL_VERSION, type ServerMessage } from "@tictactoe/shared/protocol";
import { VERSION } from "@tictactoe/shared/version";
import { Refusal } from "../refusal.js";
import type { Coach } from "../rooms/coach.js";
import type { Follower } from "../rooms/live-room.js";
import type { Identity } from "../rooms/room.js";
import type { RoomService } from "../rooms/room-service.js";
import { identify, newToken } from "./identity.js";

/** A connection, as its requests see it. */
export interface Caller extends Follower {
  player: Identity;
  /** Cleared by a greeting or a seat, after which the player is settled. */
  mayGreet: boolean;
  /** Answers the request in hand. */
  reply(message: ServerMessage): void;
}

/** Carries out one request and replies to it, or rejects with the reason why not. */
export function dispatch(request: ParsedRequest, caller: Caller, rooms: RoomService, coach: Coach): Promise<unknown> {
  switch (request.type) {
    case "hello":
      return greet(request, caller, rooms);
    case "create":
      return settle(caller, rooms.create(caller, request));
    case "join":
      return settle(caller, rooms.join(caller, request.room));
    case "watch":
      return rooms.watch(caller, request.room);
    case "leave":
      return rooms.leave(caller, request.room).then(() => caller.reply({ type: "ok" }));
    case "move":
      return rooms.move(caller, request);
    case "resign":
      return rooms.resign(caller, request);
    case "rematch":
      return rooms.rematch(caller, request);
    case "undo":
      return rooms.undo(caller, request);
    case "hint":
      return coach.hint(caller.player, request.room).then((hint) => caller.reply(hint));
    case "history":
      return coach.history(caller.player, request).then((games) => caller.reply(games));
    case "review":
      return coach.review(request.game).then((review) => caller.reply(review));
    case "ping":
      return Promise.resolve(caller.reply({ type: "ok" }));
    case "list":
      return rooms.list(request.limit).then((listed) => caller.reply({ type: "rooms", rooms: listed }));
  }
}

/** Somebody who has taken a seat stays who they are. */
async function settle(caller: Caller, seating: Promise<void>): Promise<void> {
  await seating;
  caller.mayGreet = false;
}

async function greet(request: ParsedRequest<"hello">, caller: Caller, rooms: RoomService): Promise<void> {
  if (!caller.mayGreet) {
    throw new Refusal("not_allowed", "Say hello once, before taking a seat. To be somebody else, connect again.");
  }
  const token = request.token ?? newToken();
  const player = identify(token, request.name);
  const codes = request.token ? await rooms.roomsOf(player.id) : [];
  caller.player = player;
  caller.mayGreet = false;
  rooms.greeted(caller);
  caller.reply({ type: "welcome", protocol: PROTOCOL_VERSION, serverVersion: VERSION, player, token, rooms: codes });
}

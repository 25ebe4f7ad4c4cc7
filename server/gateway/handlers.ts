// The table of handlers, by type of request.
import { hash } from "node:crypto";
import { type ParsedRequest, PROTOCOL_VERSION, type Request, VERSION } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { nanoid } from "nanoid";
import type { AdminServices } from "../admin/connected-players.js";
import { ADMIN_HANDLERS } from "../admin/handlers.js";
import type { Caller, Handlers, Identity } from "../core/followers.js";
import { COACH_HANDLERS } from "../rooms/coach.js";
import { leaveRooms, noteVisibilityInRooms, ROOM_HANDLERS } from "../rooms/handlers.js";
import { LIST_HANDLERS, ownRooms, ROOMS_IN_WELCOME } from "../rooms/lists.js";
import { Refusal } from "../support/errors.js";
import { leaveTournaments, noteVisibilityInTournaments, TOURNAMENT_HANDLERS } from "../tournaments/handlers.js";

const ID_LENGTH = 22;

const HANDLERS: Handlers<Request["type"], AdminServices> = {
  ...ROOM_HANDLERS,
  ...LIST_HANDLERS,
  ...COACH_HANDLERS,
  ...TOURNAMENT_HANDLERS,
  ...ADMIN_HANDLERS,

  ping: async (_, caller) => caller.reply({ type: "ok" }),

  async visibility({ hidden }, caller, services) {
    caller.isHidden = hidden;
    await Promise.all([noteVisibilityInRooms(caller, services), noteVisibilityInTournaments(caller, services)]);
    caller.reply({ type: "ok" });
  },

  async hello({ token: given, name }, caller, services) {
    if (!caller.mayGreet) {
      throw new Refusal("not_allowed", "Say hello once, before taking a seat. To be somebody else, connect again.");
    }
    const token = given ?? newToken();
    const player = identify(token, name);
    const rooms = given ? await ownRooms(player.id, ROOMS_IN_WELCOME, services) : [];
    caller.player = player;
    caller.mayGreet = false;
    services.rooms.noteIdentity(caller);
    caller.reply({
      type: "welcome",
      protocol: PROTOCOL_VERSION,
      serverVersion: VERSION,
      player,
      token,
      rooms: rooms.map(({ code }) => code),
      variants: VARIANTS,
      web: services.settings.web || undefined,
      webUrl: services.settings.publicUrl,
    });
  },
};

/** Carries out one request and replies to it, or rejects with the reason why not. */
export function dispatch(request: ParsedRequest, caller: Caller, services: AdminServices): Promise<unknown> {
  if (request.type === "tournament.enter") services.connected.refuseIfErased(caller, request.tournament);
  if (request.type !== "ping" && !request.type.startsWith("admin.")) services.connected.here.add(caller);
  return handle(request.type, request, caller, services);
}

function handle<Type extends Request["type"]>(
  type: Type,
  request: ParsedRequest<Type>,
  caller: Caller,
  services: AdminServices,
): Promise<unknown> {
  return HANDLERS[type](request, caller, services);
}

/** Forgets a connection that has closed. */
export async function disconnect(caller: Caller, services: AdminServices): Promise<void> {
  services.connected.here.delete(caller);
  await Promise.all([leaveRooms, leaveTournaments].map((leave) => leave(caller, services).catch(services.onFault)));
}

/** A new player's secret. */
export function newToken(): string {
  return nanoid(32);
}

/** The player that a token stands for. The id is a hash, so greeting stores nothing and an id gives no seat. */
export function identify(token: string, name = "Guest"): Identity {
  return { id: hash("sha256", token, "base64url").slice(0, ID_LENGTH), name };
}

// The table of handlers, by type of request.
import { hash } from "node:crypto";
import { type ParsedRequest, PROTOCOL_VERSION, type Request, VERSION } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { nanoid } from "nanoid";
import type { AdminAccess } from "../admin/access.js";
import { ADMIN_ACTIONS, type AdminActionType } from "../admin/actions.js";
import type { AdminServices } from "../admin/connected-players.js";
import type { Caller, Handlers, Identity } from "../core/followers.js";
import { COACH_HANDLERS } from "../rooms/coach.js";
import { leaveRooms, noteVisibilityInRooms, ROOM_HANDLERS } from "../rooms/handlers.js";
import { LIST_HANDLERS, ownRooms, ROOMS_IN_WELCOME } from "../rooms/lists.js";
import { Refusal } from "../support/errors.js";
import { leaveTournaments, noteVisibilityInTournaments, TOURNAMENT_HANDLERS } from "../tournaments/handlers.js";

const ID_LENGTH = 22;

/** What the handlers work with. */
export interface HandlerServices extends AdminServices {
  readonly adminAccess: AdminAccess;
}

type RequestType = Request["type"];

/** Each is told that a connection has been hidden or shown, before that is answered. It must be safe to repeat. */
const ON_VISIBILITY: readonly ((caller: Caller, services: HandlerServices) => Promise<void>)[] = [
  noteVisibilityInRooms,
  noteVisibilityInTournaments,
];

const HANDLERS: Handlers<RequestType, HandlerServices> = {
  ...ROOM_HANDLERS,
  ...LIST_HANDLERS,
  ...COACH_HANDLERS,
  ...TOURNAMENT_HANDLERS,

  ping: async (_, caller) => caller.reply({ type: "ok" }),

  async visibility({ hidden }, caller, services) {
    caller.isHidden = hidden;
    await Promise.all(ON_VISIBILITY.map((note) => note(caller, services)));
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

  "admin.challenge": async (_, caller, { adminAccess }) =>
    caller.reply({ type: "ok", result: { challenge: adminAccess.challenge(caller) } }),

  async "admin.login"({ proof }, caller, { adminAccess }) {
    adminAccess.logIn(caller, proof);
    caller.reply({ type: "ok", result: {} });
  },

  "admin.players": forHost("admin.players"),
  "admin.rooms": forHost("admin.rooms"),
  "admin.tournaments": forHost("admin.tournaments"),
  "admin.close": forHost("admin.close"),
  "admin.closePlayer": forHost("admin.closePlayer"),
  "admin.name": forHost("admin.name"),
  "admin.erase": forHost("admin.erase"),
};

/** Carries out one request and replies to it, or rejects with the reason why not. */
export function dispatch(request: ParsedRequest, caller: Caller, services: HandlerServices): Promise<unknown> {
  if (request.type === "tournament.enter") services.connected.refuseIfErased(caller, request.tournament);
  if (request.type !== "ping" && !request.type.startsWith("admin.")) services.connected.add(caller);
  return handle(request.type, request, caller, services);
}

function handle<Type extends RequestType>(
  type: Type,
  request: ParsedRequest<Type>,
  caller: Caller,
  services: HandlerServices,
): Promise<unknown> {
  return HANDLERS[type](request, caller, services);
}

/** Forgets a connection that has closed. */
export async function disconnect(caller: Caller, services: HandlerServices): Promise<void> {
  services.connected.delete(caller);
  await Promise.all([leaveRooms, leaveTournaments].map((leave) => leave(caller, services).catch(services.onFault)));
}

/** An action is logged before it starts, so that one which fails half-way is there too. A list is logged once. */
function forHost<Type extends AdminActionType>(type: Type) {
  return async (request: ParsedRequest<Type>, caller: Caller, services: HandlerServices): Promise<void> => {
    services.adminAccess.requireAdmin(caller);
    const { type: _type, id: _id, after, ...fields }: Record<string, unknown> = request;
    if (!after) services.log.info({ action: type, ...fields, address: caller.address }, "admin action");
    caller.reply({ type: "ok", result: await ADMIN_ACTIONS[type](request, services) });
  };
}

/** A new player's secret. */
export function newToken(): string {
  return nanoid(32);
}

/** The player that a token stands for. The id is a hash, so greeting stores nothing and an id gives no seat. */
export function identify(token: string, name = "Guest"): Identity {
  return { id: hash("sha256", token, "base64url").slice(0, ID_LENGTH), name };
}

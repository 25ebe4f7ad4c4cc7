import { type ParsedRequest, PROTOCOL_VERSION, type ServerMessage } from "@tictactoe/shared/protocol";
import type { AdminResult, AdminType } from "@tictactoe/shared/protocol/admin";
import { VARIANTS, type Variant } from "@tictactoe/shared/rules";
import { VERSION } from "@tictactoe/shared/version";
import type { Admin } from "../admin/admin.js";
import type { ConnectedPlayers } from "../admin/connected-players.js";
import type { Follower } from "../live/follower.js";
import { knownVariants } from "../model/variants.js";
import type { Coach } from "../rooms/coach.js";
import type { Games } from "../rooms/games.js";
import type { History } from "../rooms/history.js";
import type { Lobby } from "../rooms/lobby.js";
import type { Presence } from "../rooms/presence.js";
import type { Identity } from "../rooms/room.js";
import type { Seating } from "../rooms/seating.js";
import type { EncodedMessage } from "../rooms/view.js";
import { Refusal } from "../support/refusal.js";
import type { Tournaments } from "../tournaments/handlers.js";
import type { AdminAccess } from "./admin-access.js";
import { identify, newToken } from "./identity.js";
import type { Quotas } from "./quotas.js";

/** What carries out requests. */
export interface Services {
  readonly seating: Seating;
  readonly games: Games;
  readonly lobby: Lobby;
  readonly history: History;
  readonly coach: Coach;
  readonly tournaments: Tournaments;
  readonly presence: Presence;
  readonly connected: ConnectedPlayers;
  readonly admin: Admin;
  readonly adminAccess: AdminAccess;
  /** What `welcome` says of the web page. */
  readonly page: Pick<ServerMessage<"welcome">, "web" | "webUrl">;
}

/** A connection, as its requests see it. */
export interface Caller extends Follower {
  player: Identity;
  variants: readonly Variant[];
  /** False after `hello` or after taking a seat or a part in a tournament: from then on the player cannot change. */
  mayGreet: boolean;
  readonly quotas: Quotas;
  /** Answers its current request. */
  reply(message: ServerMessage | EncodedMessage): void;
}

/** Carries out one request and replies to it, or rejects with the reason why not. */
export function dispatch(request: ParsedRequest, caller: Caller, services: Services): Promise<unknown> {
  const { seating, games, lobby, history, coach, tournaments, connected } = services;
  if (isAdminRequest(request)) {
    return administer(request, caller, services).then((result) => caller.reply({ type: "ok", result }));
  }
  if (request.type !== "ping") connected.add(caller);
  switch (request.type) {
    case "hello":
      return greet(request, caller, services);
    case "ping":
      return Promise.resolve(caller.reply({ type: "ok" }));
    case "create":
      return create(request, caller, seating);
    case "join":
      return join(request, caller, seating);
    case "watch":
      caller.quotas.checkFollowing(request.room);
      return seating.watch(caller, request);
    case "leave":
      return seating.leave(caller, request).then(() => caller.reply({ type: "ok" }));
    case "move":
      return games.move(caller, request);
    case "resign":
      return games.resign(caller, request);
    case "rematch":
      return games.rematch(caller, request, () => caller.quotas.countGame());
    case "undo":
      return games.undo(caller, request);
    case "hint":
      return coach.hint(caller, request.room).then((hint) => caller.reply(hint));
    case "review":
      return coach.review(caller, request.game, tournaments).then((review) => caller.reply(review));
    case "judge":
      return coach.judge(caller, request).then((verdict) => caller.reply(verdict));
    case "history":
      return history.page(caller, request).then((page) => caller.reply(page));
    case "list":
      return lobby.list(caller, request).then((rooms) => caller.reply(rooms));
    case "tournament.create":
      return create(request, caller, tournaments);
    case "tournament.watch":
      caller.quotas.checkFollowing(request.tournament);
      return tournaments.watch(caller, request.tournament);
    case "tournament.leave":
      return tournaments.leave(caller, request.tournament).then(() => caller.reply({ type: "ok" }));
    case "tournament.enter":
      return enter(request, caller, services);
    case "tournament.withdraw":
      return tournaments.withdraw(caller, request);
    case "tournament.start":
      return tournaments.start(caller, request.tournament);
    case "tournament.finish":
      return tournaments.finish(caller, request.tournament);
    case "tournament.games":
      return history.ofTournament(caller, request).then((page) => caller.reply(page));
  }
}

/** Refuses the code in a request from an address that has been guessing, unless the caller must know that code. */
export function checkGuess(
  request: { room: string } | { tournament: string },
  { quotas, player }: Caller,
  { lobby, tournaments }: Services,
): Promise<void> {
  return "room" in request
    ? quotas.checkGuess(request.room, () => lobby.hasSeat(request.room, player.id))
    : quotas.checkGuess(request.tournament, () => tournaments.takesPart(request.tournament, player.id));
}

function isAdminRequest(request: ParsedRequest): request is ParsedRequest<AdminType> {
  return request.type.startsWith("admin.");
}

async function administer(
  request: ParsedRequest<AdminType>,
  caller: Caller,
  { admin, adminAccess }: Services,
): Promise<AdminResult> {
  if (request.type === "admin.challenge") return { challenge: adminAccess.challenge(caller) };
  if (request.type === "admin.login") {
    adminAccess.logIn(caller, request.proof);
    return {};
  }
  adminAccess.requireAdmin(caller);
  return admin.carryOut(request, caller.address);
}

async function greet(
  request: ParsedRequest<"hello">,
  caller: Caller,
  { lobby, presence, page }: Services,
): Promise<void> {
  if (!caller.mayGreet) {
    throw new Refusal("not_allowed", "Say hello once, before taking a seat. To be somebody else, connect again.");
  }
  const token = request.token ?? newToken();
  const player = identify(token, request.name);
  const variants = request.variants ? knownVariants(request.variants) : caller.variants;
  const rooms = request.token ? await lobby.roomsOf(player.id, variants) : [];
  caller.variants = variants;
  caller.player = player;
  caller.mayGreet = false;
  presence.noteIdentity(caller);
  caller.reply({
    type: "welcome",
    protocol: PROTOCOL_VERSION,
    serverVersion: VERSION,
    player,
    token,
    rooms,
    variants: VARIANTS,
    ...page,
  });
}

/** A service that opens rooms, or tournaments. */
interface Creator<Request> {
  findByKey(playerId: string, request: Request): Promise<string | undefined>;
  create(asker: Follower, request: Request, known: string | undefined): Promise<void>;
}

async function create<Request extends ParsedRequest<"create" | "tournament.create">>(
  request: Request,
  caller: Caller,
  creator: Creator<Request>,
): Promise<void> {
  if (request.rules?.variant) caller.variants = knownVariants([...caller.variants, request.rules.variant]);
  // A repeated key opens nothing, so it does not count as a new room.
  const known = await creator.findByKey(caller.player.id, request);
  caller.quotas.checkFollowing(known);
  if (!known) caller.quotas.countNewRoom();
  await creator.create(caller, request, known);
  caller.mayGreet = false;
}

async function join({ room }: ParsedRequest<"join">, caller: Caller, seating: Seating): Promise<void> {
  caller.quotas.checkFollowing(room);
  await seating.join(caller, room);
  caller.mayGreet = false;
}

async function enter(
  { tournament }: ParsedRequest<"tournament.enter">,
  caller: Caller,
  { tournaments, connected }: Services,
): Promise<void> {
  // A client enters again after each game, which would put an erased name straight back.
  if (connected.wasErasedFrom(caller, tournament)) {
    throw new Refusal("not_allowed", `The server's host has removed you from ${tournament}.`);
  }
  caller.quotas.checkFollowing(tournament);
  await tournaments.enter(caller, tournament, (isNewcomer) => caller.quotas.countEntry(isNewcomer));
  caller.mayGreet = false;
}

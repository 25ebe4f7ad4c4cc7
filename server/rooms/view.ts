// Rooms and finished games as clients see them, as JSON. `shared/protocol/messages.ts` has the schemas, and what the
// stores keep is in `store/stored-room.ts`.
import type { RequestId, ServerMessage } from "@tictactoe/shared/protocol";
import { smallBoards, targetOf, toPair } from "@tictactoe/shared/rules";
import { turnOf } from "../clocks/deadlines.js";
import { optional, sharedJson } from "../model/json.js";
import type { LazyGame } from "../model/lazy-game.js";
import type { Room } from "./room.js";

/** A message whose fields are JSON already: `fields` is the members of an object, without its braces. */
export interface EncodedMessage {
  readonly type: ServerMessage["type"];
  readonly fields: string;
}

/** The text of a message: a reply if it has an id, else a push. */
export function messageText({ type, fields }: EncodedMessage, id?: RequestId): string {
  return `{"type":"${type}"${optional("id", id)},${fields}}`;
}

/** A `RoomSnapshot`, at a given game time. `end` is the turn's deadline, if more is known of it than the room says. */
export function roomView(room: Room, now: number, end?: number): string {
  const turn = turnOf(room);
  const turnEndsInMs =
    turn && Math.floor(Math.max(0, Math.min((end ?? turn.announcedEnd) - now, turn.endsAt - turn.startedAt)));
  const game = room.game && `{${gameFields(room, room.game)}${optional("turnEndsInMs", turnEndsInMs)}}`;
  return (
    `{"code":"${room.code}","version":${room.version},"opponent":"${room.opponent}","private":${room.private},` +
    `"turnSeconds":${room.turnSeconds},"rules":${sharedJson(room.engine.rules)},"players":${sharedJson(room.seats)},` +
    `"draws":${room.draws},"game":${game}` +
    `${optional("startSeconds", room.startSeconds || undefined)}${optional("tournament", room.tournament)}}`
  );
}

/** A `GameRecord`, from the room as it stood when the game ended. */
export function recordView(room: Room): string {
  if (!room.game) throw new Error(`The archive holds no game for room ${room.code}.`);
  return (
    `{${gameFields(room, room.game)},"rules":${sharedJson(room.engine.rules)},"players":${sharedJson(room.seats)},` +
    `"opponent":"${room.opponent}"${optional("tournament", room.tournament)},` +
    `"endedAt":"${new Date(room.updatedAt).toISOString()}"}`
  );
}

function gameFields(room: Room, game: LazyGame): string {
  const { turn } = game;
  return (
    `"id":"${room.gameId}","board":${game.boardJson},"moves":${game.movesJson},"state":"${game.state}",` +
    `"turn":${turn && `"${turn}"`}${optional("reason", room.reason)}${optional("line", game.line)}` +
    `${optional("taunt", room.taunt)}${optional("rematch", room.rematch)}${optional("assisted", room.assisted)}` +
    optional("fault", room.fault) +
    (room.engine.rules.variant === "ultimate" ? ultimateFields(game) : "")
  );
}

function ultimateFields(game: LazyGame): string {
  const board = game.toBoard();
  const target = game.isOver ? null : targetOf(board);
  return optional("boards", smallBoards(board)) + optional("target", target && toPair(target));
}

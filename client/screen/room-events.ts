import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { Chair } from "../follow/chair.js";
import { NOBODY_MISSING, type TableEvent } from "../follow/table.js";
import type { RoomPage } from "./state.js";

/** The page for a room that has just been entered. */
export function roomPage({ room, playerId }: Chair): RoomPage {
  return { type: "room", room, playerId, game: room.game, cursor: centreOf(room), company: NOBODY_MISSING };
}

/** The page after something has happened in its room. */
export function afterEvent(page: RoomPage, event: TableEvent, now: number): RoomPage {
  switch (event.type) {
    case "started":
      return {
        ...page,
        room: event.room,
        game: event.game,
        cursor: centreOf(event.room),
        isConfirmingResign: false,
        hint: undefined,
      };
    case "moved":
    case "rewound":
      return { ...page, game: event.game, turnEndsAt: undefined, hint: undefined };
    case "snapshot": {
      const { room } = event;
      const msLeft = room.game?.turnEndsInMs;
      const isConfirmingResign = page.isConfirmingResign && Boolean(room.game?.turn);
      return {
        ...page,
        room,
        game: room.game,
        turnEndsAt: msLeft === undefined ? undefined : now + msLeft,
        isConfirmingResign,
      };
    }
    case "company":
      return { ...page, company: event.after };
    case "closed":
      return { ...page, closed: event.reason, turnEndsAt: undefined, isConfirmingResign: false };
    default:
      return page;
  }
}

function centreOf({ rules }: RoomSnapshot): Move {
  return { row: Math.floor(rules.rows / 2), col: Math.floor(rules.cols / 2) };
}

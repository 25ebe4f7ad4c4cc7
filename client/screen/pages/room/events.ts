// How a room's events change its page, and when each is shown.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { RoomEvent } from "../../../game/followed-room.js";
import type { Effect } from "../../messages.js";
import { showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import type { RoomPage } from "./page.js";
import { withCursorInPlay } from "./ultimate-moves.js";

/** The computer's move is shown this long after the move before, so that the two are seen apart. */
const COMPUTER_DELAY_MS = 400;
/** Often enough for the clock's seconds to look even. A frame that changes nothing sends nothing. */
const CLOCK_TICK_MS = 250;

/** Shows an event, unless it is a quick move by the computer or comes after one. Those are held until a timer fires. */
export function receiveEvent(state: State, page: RoomPage, event: RoomEvent): Next {
  const events = [...page.held, event];
  // Only the latest move is ever held. Otherwise a spectator of a fast bot would fall further and further behind.
  const latest = events.findLastIndex(({ type }) => type === "moved" || type === "started");
  if (!isComputerMove(events[latest])) return showEvents(state, page, events);

  const earlier = events.slice(0, latest);
  const lastMoveAt = earlier.some(({ type }) => type === "moved" || type === "started") ? state.now : page.lastMoveAt;
  const ms = lastMoveAt + COMPUTER_DELAY_MS - state.now;
  if (ms <= 0) return showEvents(state, page, events);
  const { state: shown, effects = [] } = showEvents(state, page, earlier, events.slice(latest));
  return { state: shown, effects: [...effects, { type: "startTimer", name: "reveal", ms }] };
}

/** Shows every event that is being held. */
export function revealHeld(state: State, page: RoomPage): Next {
  return page.held.length > 0 ? showEvents(state, page, page.held) : { state };
}

/** The timer that has a running clock redrawn; nothing if no clock is running. */
export function tickClock({ turnEndsAt }: RoomPage): Effect[] {
  return turnEndsAt === undefined ? [] : [{ type: "startTimer", name: "clock", ms: CLOCK_TICK_MS }];
}

/** The cell on which the cursor starts. */
export function centreOf({ rules }: RoomSnapshot): Move {
  return { row: Math.floor(rules.rows / 2), col: Math.floor(rules.cols / 2) };
}

function isComputerMove(event: RoomEvent | undefined): boolean {
  return event?.type === "moved" && event.room.players[event.symbol]?.id === null;
}

function showEvents(state: State, page: RoomPage, events: readonly RoomEvent[], held: readonly RoomEvent[] = []): Next {
  const after = events.reduce((each, event) => afterEvent(each, event, state.now), page);
  const hasArrival = events.some(({ type }) => type === "opponentArrived");
  const bell: Effect[] = hasArrival ? [{ type: "terminal", action: "bell" }] : [];
  return showPage(state, { ...after, held }, ...bell, ...tickClock(after));
}

function afterEvent(page: RoomPage, event: RoomEvent, now: number): RoomPage {
  switch (event.type) {
    case "started": {
      const { room, game } = event;
      return withCursorInPlay({
        ...page,
        room,
        game,
        cursor: centreOf(room),
        lastMoveAt: now,
        isConfirmingResign: false,
        hint: undefined,
      });
    }
    case "moved":
      return withCursorInPlay({ ...page, game: event.game, lastMoveAt: now, turnEndsAt: undefined, hint: undefined });
    case "rewound":
      return withCursorInPlay({ ...page, game: event.game, turnEndsAt: undefined, hint: undefined });
    case "snapshot": {
      const { room } = event;
      const msLeft = room.game?.turnEndsInMs;
      const turnEndsAt = msLeft === undefined ? undefined : now + msLeft;
      const isConfirmingResign = page.isConfirmingResign && Boolean(room.game?.turn);
      return { ...page, room, game: room.game, turnEndsAt, isConfirmingResign };
    }
    case "presence":
      return { ...page, presence: event.after };
    case "closed":
      return { ...page, closeReason: event.reason, turnEndsAt: undefined, isConfirmingResign: false };
    default:
      return page;
  }
}

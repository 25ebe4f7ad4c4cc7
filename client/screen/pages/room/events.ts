import { centreOf } from "../../../game/board.js";
import type { RoomEvent } from "../../../game/followed-room.js";
import { mayEarnNextLevel } from "../../../game/next-level.js";
import { CLOCK_TICK_MS, COMPUTER_DELAY_MS } from "../../../game/pace.js";
import { returnedAfter } from "../../../game/presence.js";
import { soleOwnSymbol } from "../../../game/viewpoint.js";
import type { Effect } from "../../messages.js";
import { showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import type { RoomPage } from "./page.js";
import { withCursorInPlay } from "./ultimate-cursor.js";
import { isSeekingMatch } from "./waiting.js";

/** After waiting this long for the opponent's move, a player may be looking at something else. */
const BELL_AFTER_MS = 5000;
/** The events after which a notice speaks of a board that is gone. */
const BOARD_CHANGES: readonly RoomEvent["type"][] = ["started", "moved", "rewound", "ended", "closed"];

/** Runs while the end of a tournament's game is shown, before the standings are. */
export const RESULT_TIMER: Effect = { type: "startTimer", name: "result", ms: 2500 };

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

/** The timer that has a running clock, or the time waited for a match, redrawn; nothing if there is neither. */
export function tickClock(page: RoomPage): Effect[] {
  const ticks = page.turnEndsAt !== undefined || isSeekingMatch(page);
  return ticks ? [{ type: "startTimer", name: "clock", ms: CLOCK_TICK_MS }] : [];
}

function isComputerMove(event: RoomEvent | undefined): boolean {
  return event?.type === "moved" && event.room.players[event.symbol]?.id === null;
}

function showEvents(state: State, page: RoomPage, events: readonly RoomEvent[], held: readonly RoomEvent[] = []): Next {
  let after = page;
  const effects: Effect[] = [];
  for (const event of events) {
    if (ringsBell(after, event, state.now)) effects.push({ type: "terminal", action: "bell" });
    if (event.type === "ended" && mayEarnNextLevel(after, event.game)) effects.push({ type: "loadLatestGames" });
    after = afterEvent(after, event, state.now);
    const isOver = event.type === "closed" || (event.type === "snapshot" && after.game?.turn === null);
    if (isOver && after.room.tournament) effects.push(RESULT_TIMER);
  }
  const notice = events.some(({ type }) => BOARD_CHANGES.includes(type)) ? undefined : state.notice;
  return showPage({ ...state, notice }, { ...after, held }, ...effects, ...tickClock(after));
}

function ringsBell(page: RoomPage, event: RoomEvent, now: number): boolean {
  if (event.type !== "moved") return event.type === "opponentArrived";
  const own = soleOwnSymbol(page);
  return own !== undefined && own !== event.symbol && now - page.lastMoveAt >= BELL_AFTER_MS;
}

function afterEvent(page: RoomPage, event: RoomEvent, now: number): RoomPage {
  switch (event.type) {
    case "started": {
      const { room, game } = event;
      return withCursorInPlay({
        ...page,
        room,
        game,
        cursor: centreOf(room.rules),
        lastMoveAt: now,
        question: undefined,
        typed: "",
        hint: undefined,
        returned: [],
        offeredLevel: undefined,
      });
    }
    case "moved": {
      const moved = { ...page, game: event.game, lastMoveAt: now };
      return withCursorInPlay({ ...moved, turnEndsAt: undefined, hint: undefined, returned: [] });
    }
    case "rewound":
      return withCursorInPlay({
        ...page,
        game: event.game,
        turnEndsAt: undefined,
        hint: undefined,
        offeredLevel: undefined,
      });
    case "snapshot": {
      const { room } = event;
      const msLeft = room.game?.turnEndsInMs;
      const turnEndsAt = msLeft === undefined ? undefined : now + msLeft;
      const question = room.game?.turn === null ? undefined : page.question;
      return { ...page, room, game: room.game, turnEndsAt, question };
    }
    case "presence":
      return { ...page, presence: event.after, returned: returnedAfter(page, event.before, event.after) };
    case "closed":
      return { ...page, closeReason: event.reason, turnEndsAt: undefined, question: undefined };
    default:
      return page;
  }
}

// Key handling in a room.
import { describeMove, type Move } from "@tictactoe/shared/rules";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../follow/chair.js";
import { isSmall } from "../follow/wording.js";
import { type Gesture, type Outcome, type RoomPage, STEPS, type State } from "./state.js";

/** What a gesture does in a room. */
export function onRoom(state: State, page: RoomPage, gesture: Gesture): Outcome {
  const change = (changes: Partial<RoomPage>): State => ({ ...state, page: { ...page, ...changes } });
  if (page.isConfirmingResign) {
    return { state: change({ isConfirmingResign: false }), action: gesture === "y" ? { type: "resign" } : undefined };
  }
  const isPlayer = ownSymbols(page).length > 0;
  if (gesture === "escape") return { state, action: { type: isPlayer ? "home" : "lobby" } };
  if (gesture === "r" && page.game?.turn === null && !page.closed) {
    const back = { type: isPlayer ? "resume" : "watch", code: page.room.code } as const;
    return { state, action: { type: "replay", gameId: page.game.id, back } };
  }
  if (!isPlayer || !page.game || page.closed) return { state };
  if (!page.game.turn) {
    if (gesture === "n") return { state, action: { type: "home" } };
    return {
      state,
      action: mayAskRematch(page) && (gesture === "enter" || gesture === "y") ? { type: "rematch" } : undefined,
    };
  }
  if (gesture === "r") return { state: change({ isConfirmingResign: true }) };
  if (gesture === "u" || gesture === "?") return { state, action: { type: gesture === "u" ? "undo" : "hint" } };

  const { rows, cols } = page.room.rules;
  const step = STEPS.get(gesture);
  if (step) {
    const within = (value: number, size: number): number => Math.min(size - 1, Math.max(0, value));
    return {
      state: change({
        cursor: { row: within(page.cursor.row + step.row, rows), col: within(page.cursor.col + step.col, cols) },
      }),
    };
  }
  const move = cellMeant(page, gesture);
  if (!move) return { state };
  const notice = whyNot(page, move);
  return { state: { ...change({ cursor: move }), notice }, action: notice ? undefined : { type: "move", move } };
}

function cellMeant(page: RoomPage, gesture: Gesture): Move | undefined {
  if (typeof gesture !== "string") return "cell" in gesture ? gesture.cell : undefined;
  if (gesture === "enter") return page.cursor;
  if (!isSmall(page.room.rules) || !/^[1-9]$/.test(gesture)) return undefined;
  const { cols } = page.room.rules;
  return { row: Math.floor((Number(gesture) - 1) / cols), col: (Number(gesture) - 1) % cols };
}

/** The server decides, but there is no need to ask it about what the screen already shows. */
function whyNot(page: RoomPage, move: Move): string | undefined {
  if (!symbolToPlay(page)) return "It is not your turn yet.";
  return page.game?.board[move.row]?.[move.col] === "." ? undefined : `${describeMove(move)} is taken.`;
}

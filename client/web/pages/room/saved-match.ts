// The server closes a waiting quick match when its page reloads, so the tab keeps what it needs to ask again.
import type { RoomOptions, RoomSnapshot, WaitingMatch } from "@tictactoe/shared/protocol";
import { optionsToPlay } from "../../../view-models/lobby.js";

const FORMAT = 1;
const KEY = "tictactoe:match";

/** Only this tab writes it, and the server checks what is asked of it. */
interface SavedMatch extends WaitingMatch {
  readonly version: number;
  readonly code: string;
}

/** Saves the quick match that this tab waits in or, given none, forgets it. */
export function saveMatch(room: RoomSnapshot | undefined): void {
  try {
    const saved = room && { version: FORMAT, code: room.code, rules: room.rules, turnSeconds: room.turnSeconds };
    if (saved) sessionStorage.setItem(KEY, JSON.stringify(saved));
    else sessionStorage.removeItem(KEY);
  } catch {
    // The page says already that storage is blocked.
  }
}

/** How to ask again for the quick match that this tab was waiting in, if it had this code. */
export function savedMatch(code: string): RoomOptions | undefined {
  try {
    const saved: SavedMatch = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return saved.version === FORMAT && saved.code === code ? optionsToPlay(saved) : undefined;
  } catch {
    return undefined;
  }
}

// The server closes a waiting quick match when its page reloads, so the tab keeps what it needs to ask again.
import type { RoomOptions, RoomSnapshot } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import * as z from "zod";
import { optionsToPlay } from "../../../view-models/lobby.js";

const FORMAT = 1;
const KEY = "tictactoe:match";

const savedSchema = z.object({
  version: z.literal(FORMAT),
  code: z.string(),
  rules: z.object({ rows: z.int(), cols: z.int(), inARow: z.int(), variant: z.enum(VARIANTS).optional() }),
  turnSeconds: z.int().nullable(),
});

/** Saves the quick match that this tab waits in or, given none, forgets it. */
export function saveMatch(room: RoomSnapshot | undefined): void {
  try {
    if (room) sessionStorage.setItem(KEY, JSON.stringify(savedSchema.parse({ ...room, version: FORMAT })));
    else sessionStorage.removeItem(KEY);
  } catch {
    // The page says already that storage is blocked.
  }
}

/** How to ask again for the quick match that this tab was waiting in, if it had this code. */
export function savedMatch(code: string): RoomOptions | undefined {
  try {
    const saved = savedSchema.parse(JSON.parse(sessionStorage.getItem(KEY) ?? ""));
    return saved.code === code ? optionsToPlay(saved) : undefined;
  } catch {
    return undefined;
  }
}

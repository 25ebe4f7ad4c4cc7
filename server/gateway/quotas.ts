import type { ParsedRequest } from "@tictactoe/shared/protocol";
import { Refusal } from "../refusal.js";
import type { RoomService } from "../rooms/room-service.js";
import type { Settings } from "../settings.js";
import type { Allowance } from "./admission.js";
import type { Caller } from "./dispatch.js";

const FOLLOWING_RETRY_MS = 5000;

/** Refuses a request that would follow too many rooms, or open them too fast. */
export function checkRoomQuotas(
  request: ParsedRequest,
  caller: Caller,
  settings: Settings,
  allowance?: Allowance,
): void {
  const { type } = request;
  const followsAnother =
    type === "create" || ((type === "join" || type === "watch") && !caller.following.has(request.room));
  if (followsAnother && caller.following.size >= settings.maxFollowedRooms) {
    const message = `A connection may follow ${settings.maxFollowedRooms} rooms. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }
  const waitMs = type === "create" && allowance?.newRooms.take();
  if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
}

/**
 * Refuses a code from an address that has been guessing them, whether or not the code is good, or the
 * refusal would tell. Its games in progress go on.
 */
export async function checkGuessing(code: string, caller: Caller, rooms: RoomService, waitMs: number): Promise<void> {
  if (caller.following.has(code) || (await rooms.hasSeat(code, caller.player.id))) return;
  throw new Refusal("rate_limited", "Your address has tried too many wrong codes. Wait a moment.", waitMs);
}

import type { Variant } from "@tictactoe/shared/rules";
import type { Identity } from "../model/room.js";
import type { EncodedRoom } from "./encoded-room.js";

/** A message for all the followers of a room. It makes any earlier one of its type, for that room, out of date. */
export interface Broadcast {
  readonly type: "room" | "presence" | "closed";
  readonly code: string;
  readonly text: string;
  /** The text as a WebSocket frame. The first follower to send it builds it, and the rest reuse it. */
  frame?: Uint8Array;
  /** Set for `room`, so that a follower who sends it late can encode it again with the time that is then left. */
  readonly encoded?: EncodedRoom;
}

/** A connection, as the rooms see it. */
export interface Follower {
  readonly player: Identity;
  /** The variants whose games it may be shown. */
  readonly variants: readonly Variant[];
  /** The key of its address, which work is shared out by. */
  readonly address: string;
  /** False once its socket is closing, though it may still have requests in progress. */
  readonly isOpen: boolean;
  /** The codes of the rooms that it follows. `LiveRoom` keeps this up to date. */
  readonly following: Set<string>;
  /** Answers its current request with a room. */
  replyWithRoom(encoded: EncodedRoom): void;
  push(broadcast: Broadcast): void;
  /** Closes its socket with a code that tells the client to connect again. */
  askToReconnect(): void;
}

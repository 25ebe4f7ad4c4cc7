import type { Variant } from "@tictactoe/shared/rules";
import type { Identity } from "../rooms/room.js";
import type { Encoded } from "./encoded.js";

/** A message for all the followers of a value. It makes any earlier one of its type, for that code, out of date. */
export interface Broadcast {
  readonly type: Encoded["type"] | "presence" | "closed";
  readonly code: string;
  readonly text: string;
  /** The text as a WebSocket frame. The first follower to send it builds it, and the rest reuse it. */
  frame?: Uint8Array;
  /** Set for a version, so that a follower who sends it late can encode it again with the time then left. */
  readonly encoded?: Encoded;
}

/** A connection, as the hubs see it. */
export interface Follower {
  readonly player: Identity;
  /** The variants whose games it may be shown. */
  readonly variants: readonly Variant[];
  /** The key of its address, which work is shared out by. */
  readonly address: string;
  /** False once its socket is closing, though it may still have requests in progress. */
  readonly isOpen: boolean;
  /** The codes of the rooms and tournaments that it follows. `LiveValue` keeps this up to date. */
  readonly following: Set<string>;
  /** Answers its current request with a room or a tournament. */
  replyWith(encoded: Encoded): void;
  push(broadcast: Broadcast): void;
  /** Closes its socket with a code that tells the client to connect again. */
  askToReconnect(): void;
}

/** The push of one version. */
export function broadcastOf(encoded: Encoded): Broadcast {
  return { type: encoded.type, code: encoded.value.code, text: encoded.toMessage(), encoded };
}

import { hash } from "node:crypto";
import { nanoid } from "nanoid";
import type { Identity } from "../rooms/room.js";

const ID_LENGTH = 22;

/** A new player's secret. */
export function newToken(): string {
  return nanoid(32);
}

/** The player that a token stands for. The id is a hash, so greeting stores nothing and an id gives no seat. */
export function identify(token: string, name = "Guest"): Identity {
  return { id: hash("sha256", token, "base64url").slice(0, ID_LENGTH), name };
}

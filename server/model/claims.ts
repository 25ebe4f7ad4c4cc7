// A claim is a name that at most one room holds at a time. The store refuses a write that would take a claim from
// another room, and finds a room by its claim.
import { hash } from "node:crypto";
import { type Rules, rulesKey } from "@tictactoe/shared/rules";
import { isWaitingForMatch, type Room } from "../rooms/room.js";

const DIGEST_LENGTH = 22;

/** The claim of the one quick match that may wait with these rules and this clock. Stored claims have this form. */
export function matchClaim(rules: Rules, turnSeconds: number | null): string {
  return `waiting:${rulesKey(rules)}:${turnSeconds}`;
}

/** The claim that lets a player who repeats `create` with the same key find the same room. */
export function keyClaim(playerId: string, key: string): string {
  return `key:${hash("sha256", JSON.stringify([playerId, key]), "base64url").slice(0, DIGEST_LENGTH)}`;
}

/** The same for `tournament.create`. It differs from a room's, so one key may serve for both. */
export function tournamentKeyClaim(playerId: string, key: string): string {
  return `tournament-${keyClaim(playerId, key)}`;
}

/** Every claim that a room holds. */
export function claimsOf(room: Room): readonly string[] {
  const keyClaims = room.keyClaims ?? [];
  if (!isWaitingForMatch(room)) return keyClaims;
  return [...keyClaims, matchClaim(room.engine.rules, room.turnSeconds)];
}

// A client that does not know a variant would draw its games wrongly, so a connection sees only those that it has named.
import { VARIANTS, type Variant } from "@tictactoe/shared/rules";
import type { Room } from "../rooms/room.js";
import { Refusal } from "../support/refusal.js";

/** The variants that a connection has named, with any that this server does not have left out. */
export function knownVariants(names: readonly string[]): Variant[] {
  return VARIANTS.filter((variant) => names.includes(variant));
}

/** Whether a connection that knows these variants may be shown a room, a game or a tournament. */
export function isVisible({ engine }: Pick<Room, "engine">, variants: readonly Variant[]): boolean {
  return engine.rules.variant === undefined || variants.includes(engine.rules.variant);
}

/** Throws `not_allowed` unless a connection that knows these variants may be shown a room, a game or a tournament. */
export function requireVisible(room: Pick<Room, "engine">, variants: readonly Variant[]): void {
  if (isVisible(room, variants)) return;
  const { variant } = room.engine.rules;
  const advice = `Upgrade your client to see it. A program sends "variants": ["${variant}"] in hello.`;
  throw new Refusal("not_allowed", `That game is ${variant} tic-tac-toe. ${advice}`);
}

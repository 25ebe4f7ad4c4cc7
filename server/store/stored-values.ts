// The small JSON values that stores keep beside rooms, or pass between nodes. The server can do without any of them, so
// one that is damaged counts as missing.
import { VARIANTS } from "@tictactoe/shared/rules";
import * as z from "zod";

export const outageSchema = z.object({
  node: z.string().nullable(),
  from: z.number(),
  to: z.number(),
  returnMs: z.number(),
});

export const staysSchema = z.array(
  z.object({ node: z.string(), player: z.string(), from: z.number(), to: z.number().optional() }),
);

export const presenceSchema = z.object({ players: z.array(z.string()), spectators: z.int().min(0) });

const variant = z.enum(VARIANTS).optional();
const rules = z.object({ rows: z.int(), cols: z.int(), inARow: z.int(), variant });

export const activitySchema = z.object({
  games: z.array(z.object({ code: z.string(), players: z.array(z.string()), variant, updatedAt: z.number() })),
  waiting: z.array(z.object({ player: z.string(), rules, turnSeconds: z.int().nullable(), updatedAt: z.number() })),
});

export const lifetimesSchema = z.object({ idleSeconds: z.number(), abandonedSeconds: z.number() });

/** The value in some JSON, if there is any and it fits the schema. */
export function parseValue<Value>(json: string | null | undefined, schema: z.ZodType<Value>): Value | undefined {
  try {
    return json ? schema.parse(JSON.parse(json)) : undefined;
  } catch {
    return undefined;
  }
}

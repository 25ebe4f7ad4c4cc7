// The fields that stored rooms and stored tournaments have in common.
import { VARIANTS } from "@tictactoe/shared/rules";
import * as z from "zod";

const LATEST_DATE = 8.64e15;

const side = z.int().min(1).max(99);

/** A code or an id, which is put into JSON without escaping. */
export const word = z.string().regex(/^\w+$/);

/** A time that a `Date` can hold. */
export const wallTime = z.number().min(0).max(LATEST_DATE);

/** A game's rules. */
export const storedRulesSchema = z.object({
  rows: side,
  cols: side,
  inARow: side,
  variant: z.enum(VARIANTS).optional(),
});

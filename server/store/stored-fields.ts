// The fields that stored rooms and stored tournaments have in common.
import { VARIANTS } from "@tictactoe/shared/rules";
import * as z from "zod";
import { Refusal } from "../support/refusal.js";

const LATEST_DATE = 8.64e15;

const side = z.int().min(1).max(99);

/** A code or an id, which is put into JSON without escaping. */
export const word = z.string().regex(/^\w+$/);

/** A time that a `Date` can hold. */
export const wallTime = z.number().min(0).max(LATEST_DATE);

/** A game's rules. */
export const storedRulesSchema = z.strictObject({
  rows: side,
  cols: side,
  inARow: side,
  variant: z.enum(VARIANTS).optional(),
});

/** The refusal of a stored value that a later version wrote. It is left as it is. */
export class NewerValue extends Refusal {
  constructor(what: string) {
    super("not_allowed", `The ${what} was saved by a newer version of tictactoe-rooms. This server must be upgraded.`);
  }
}

/** The fields to which a later version may add values or keys. */
const OPEN_ENDED: readonly unknown[] = ["format", "rules", "variant", "level", "opponent", "fault"];

/** Whether a schema refused a value for a name or a rule that this version does not know. */
export function isNewer(error: unknown): boolean {
  const isUnknown = ({ code, path, input }: z.core.$ZodIssue): boolean =>
    OPEN_ENDED.includes(path.at(-1)) && (code === "unrecognized_keys" || (code === "invalid_value" && Boolean(input)));
  return error instanceof z.ZodError && error.issues.some(isUnknown);
}

/** A `catch` handler for lists, which leave out what a later version wrote. */
export function unlessNewer(error: unknown): undefined {
  if (error instanceof NewerValue) return undefined;
  throw error;
}

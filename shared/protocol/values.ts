import * as z from "zod";
import { plainText } from "../text.js";

/** The version of the wire protocol, as sent in `welcome`. */
export const PROTOCOL_VERSION = 1;

/** The port that servers listen on, and clients try, unless told otherwise. */
export const DEFAULT_PORT = 7333;

/** The clock of a quick match that names none. */
export const QUICK_MATCH_TURN_SECONDS = 30;

/** Whom a room's creator may ask to play. */
export const OPPONENTS = ["computer", "friend", "anyone", "local"] as const;

/** The computer's levels, from the weakest. */
export const LEVELS = ["easy", "classic", "medium", "hard"] as const;

/** How well the computer plays. */
export type Level = (typeof LEVELS)[number];

/** What best play leads to for the side to move; `unknown` where that is not proved. */
export type Outcome = "win" | "draw" | "loss" | "unknown";

/** A request's `id`, which its reply echoes. */
export const requestIdSchema = z.union([z.int(), z.string().max(64)], {
  error: "must be an integer, or a string of up to 64 characters",
});

/** A request's `id`. */
export type RequestId = z.infer<typeof requestIdSchema>;

/** `X` or `O`. */
export const symbolSchema = z.enum(["X", "O"]);

/** A cell as `[row, col]`, counting from 0. */
export const cellSchema = z.tuple([z.int(), z.int()]);

/** The ways in which a program can lose a game without being beaten. */
const FAULT_KINDS = ["crashed", "too_slow", "bad_answer", "illegal_move"] as const;

/** The most characters of a program's answer that are kept with a fault. */
export const MAX_FAULT_ANSWER = 80;

/** What a program did wrong, and what it printed. */
export const faultSchema = z.object({
  kind: z.enum(FAULT_KINDS),
  answer: z
    .string()
    .refine((text) => [...text].length <= MAX_FAULT_ANSWER, `must be at most ${MAX_FAULT_ANSWER} characters long`)
    .optional(),
});

/** What a program did wrong, and what it printed. */
export type Fault = z.infer<typeof faultSchema>;

/** A player's name: 1 to 24 graphemes in any script, trimmed, and safe to print. */
export const nameSchema = z
  .string()
  .trim()
  .refine((name) => plainText(name) === name, "must not hold control or direction-override characters")
  .refine((name) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(name), "must not be empty")
  .refine(isShortEnough, "must be at most 24 characters and 200 bytes long");

function isShortEnough(name: string): boolean {
  if (name.length <= 24) return true;
  return new TextEncoder().encode(name).length <= 200 && [...new Intl.Segmenter().segment(name)].length <= 24;
}

import {
  BOARD_SIDE,
  cellSchema,
  MAX_PAGE_SIZE,
  type ParsedRequest,
  type RequestId,
  requestIdSchema,
  requestSchema,
} from "@tictactoe/shared/protocol";
import type { core, ZodType } from "zod";
import { Refusal } from "../support/errors.js";
import { compiled } from "../support/json.js";

/** A frame that is no request. It keeps the `id`, if it had a good one, for the reply. */
interface BadFrame {
  readonly type: "bad";
  readonly id?: RequestId;
  readonly refusal: Refusal;
}

const CHECKERS = new Map<unknown, () => ZodType<ParsedRequest>>(
  requestSchema.options.map((option) => [option.shape.type.value, compiled(option)]),
);
const FAULTS_NAMED = 3;
/** An opening this long is illegal on any board. */
const TOO_MANY_MOVES = BOARD_SIDE.max ** 2 + 1;
const TYPES = [...CHECKERS.keys()].filter((type) => !String(type).startsWith("admin.")).join(", ");
const KINDS: Record<string, string> = { int: "a whole number", number: "a whole number", boolean: "true or false" };

/** Checks a frame's text; `null` stands for a binary frame. Messages name the field and never echo its value. */
export function parseRequest(text: string | null): ParsedRequest | BadFrame {
  if (text === null) return bad("Send JSON in a text frame, not a binary one.");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return bad('That is not JSON. Send one object a frame, such as {"type":"create"}.');
  }
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    return bad('Send a JSON object with a "type", such as {"type":"create"}.');
  }
  if ("opening" in json) shorten(json.opening, TOO_MANY_MOVES, (move) => cellSchema.safeParse(move).success);
  if ("codes" in json) shorten(json.codes, MAX_PAGE_SIZE + 1, (code) => typeof code === "string");
  const checker = CHECKERS.get("type" in json && json.type)?.() ?? requestSchema;
  const parsed = checker.safeParse(json);
  if (parsed.success) return parsed.data;
  const id = requestIdSchema.safeParse("id" in json ? json.id : undefined).data;
  return bad(parsed.error.issues.slice(0, FAULTS_NAMED).map(describe).join(" "), id);
}

/** Cuts a list at its limit, or after the faults that a refusal names. Checking 4,000 faults would take 7 ms. */
function shorten(list: unknown, longest: number, isGood: (item: unknown) => boolean): void {
  if (!Array.isArray(list)) return;
  list.splice(longest);
  let faults = 0;
  const last = list.findIndex((item) => !isGood(item) && ++faults === FAULTS_NAMED);
  if (last >= 0) list.splice(last + 1);
}

function bad(message: string, id?: RequestId): BadFrame {
  return { type: "bad", id, refusal: new Refusal("bad_request", message) };
}

function describe(issue: core.$ZodIssue): string {
  const field = issue.path.join(".");
  return `"${field}" ${field === "type" ? `must be one of: ${TYPES}` : requirement(issue)}.`;
}

function requirement(issue: core.$ZodIssue): string {
  const unit =
    "origin" in issue ? ({ string: " characters long", array: " items long" }[String(issue.origin)] ?? "") : "";
  switch (issue.code) {
    case "invalid_type":
      return `must be given as ${KINDS[issue.expected] ?? `a JSON ${issue.expected.replace("tuple", "array")}`}`;
    case "invalid_value":
      return `must be one of: ${issue.values.join(", ")}`;
    case "too_small":
      return `must be at least ${issue.minimum}${unit}`;
    case "too_big":
      return `must be at most ${issue.maximum}${unit}`;
    default:
      return issue.message;
  }
}

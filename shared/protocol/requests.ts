import * as z from "zod";
import { LEVELS, nameSchema, requestIdSchema } from "./values.js";

const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), id: requestIdSchema.optional(), ...shape });

const room = z.string().trim().toUpperCase();
const game = z.string().optional();
const limit = z.int().min(1).max(100).default(20);

/** The fields of `create` that only some opponents take. */
const ONLY_FOR = {
  level: ["computer"],
  otherName: ["local"],
  symbol: ["computer", "friend", "local"],
  private: ["computer", "friend", "local"],
};

const create = request("create", {
  opponent: z.enum(["computer", "friend", "anyone", "local"]).default("computer"),
  level: z.enum(LEVELS).optional(),
  symbol: z.enum(["X", "O", "random"]).optional(),
  otherName: nameSchema.optional(),
  turnSeconds: z.int().min(1).max(3600).optional(),
  private: z.boolean().optional(),
}).superRefine((fields, context) => {
  const given: Record<string, unknown> = fields;
  for (const [field, opponents] of Object.entries(ONLY_FOR)) {
    if (given[field] === undefined || opponents.includes(fields.opponent)) continue;
    context.addIssue({ code: "custom", path: [field], message: `does not apply to the opponent "${fields.opponent}"` });
  }
});

/** Everything that a client may send. Unknown fields are dropped. */
export const requestSchema = z.discriminatedUnion("type", [
  request("hello", { name: nameSchema.optional(), token: z.string().min(21).max(128).optional() }),
  create,
  request("join", { room }),
  request("watch", { room }),
  request("leave", { room }),
  request("move", { room, row: z.int(), col: z.int(), game, ply: z.int().min(0).optional() }),
  request("resign", { room, game }),
  request("rematch", { room, game }),
  request("list", { limit }),
]);

/** A request as a client writes it. */
export type Request = z.input<typeof requestSchema>;

/** A request once it has been checked and its defaults filled in; `Type` picks one kind. */
export type ParsedRequest<Type extends Request["type"] = Request["type"]> = Extract<
  z.output<typeof requestSchema>,
  { type: Type }
>;

/** What `create` takes. */
export type RoomOptions = Omit<z.input<typeof create>, "type" | "id">;

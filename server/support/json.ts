// Checking JSON against a schema.
import { parseJson } from "@tictactoe/shared/text";
import { compile, type ZodType } from "zod";

/** Compiling costs more than it saves on a schema that is used only a few times, as in a launch. */
const USES_BEFORE_COMPILING = 10;

/** Gives a schema, and once it has been used often its compiled form, which is faster. */
export function compiled<Schema extends ZodType>(schema: Schema): () => Schema {
  let uses = 0;
  let made: Schema | undefined;
  return () => {
    if (!made && ++uses > USES_BEFORE_COMPILING) made = compile(schema);
    return made ?? schema;
  };
}

/** The value in some JSON, if there is any and it fits the schema. */
export function parseValue<Value>(json: string | null | undefined, schema: ZodType<Value>): Value | undefined {
  return json ? schema.safeParse(parseJson(json)).data : undefined;
}

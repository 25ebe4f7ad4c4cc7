import { compile, type ZodType } from "zod";

/** Gives a schema's compiled form, which is faster. It is made on first use, since compiling them all slows a start. */
export function compiled<Schema extends ZodType>(schema: Schema): () => Schema {
  let made: Schema | undefined;
  return () => (made ??= compile(schema));
}

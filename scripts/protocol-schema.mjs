// Prints the protocol's JSON Schema. Unknown fields are allowed, so both sides are described as they are read.
import { ADMIN_RESULTS } from "@tictactoe/shared/protocol/admin";
import { PROTOCOL_VERSION, requestSchema, serverMessageSchema } from "tictactoe-rooms/protocol";
import { toJSONSchema } from "zod";

const { $schema, ...request } = toJSONSchema(requestSchema, { io: "input" });
const definitionOf = (source) => ({ ...toJSONSchema(source, { io: "input" }), $schema: undefined });
const results = Object.entries(ADMIN_RESULTS).map(([type, result]) => [type, definitionOf(result)]);
const schema = {
  $schema,
  title: `The tictactoe-rooms protocol, version ${PROTOCOL_VERSION}`,
  description: "A client sends a request, and the server a message. Rules that tie fields together are not shown.",
  anyOf: [{ $ref: "#/$defs/request" }, { $ref: "#/$defs/message" }],
  $defs: { request, message: definitionOf(serverMessageSchema), ...Object.fromEntries(results) },
};

// Every integer has the bounds of a safe one, which say nothing.
const withoutBounds = (_key, value) => (Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value);
console.log(JSON.stringify(schema, withoutBounds, 2));

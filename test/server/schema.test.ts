import { execFileSync } from "node:child_process";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { adminProof } from "../../server/admin/access.js";
import { doc } from "../support/docs.js";
import { ROOT } from "../support/folders.js";
import { serve } from "../support/server.js";

const schema = JSON.parse(doc("protocol.schema.json"));
const ajv = new Ajv2020({ strictTuples: false, allowUnionTypes: true }).addSchema(schema, "protocol");
const problems = (side, value) =>
  ajv.validate(`protocol#/$defs/${side}`, value) ? "" : `${JSON.stringify(value)}: ${ajv.errorsText()}`;
const typesIn = (side) => schema.$defs[side].oneOf.map(({ properties }) => properties.type.const).sort();
const typesOf = (values) => [...new Set(values.map(({ type }) => type))].sort();

test("the published schema is the one that `npm run schema` makes", () => {
  expect(doc("protocol.schema.json")).toBe(
    execFileSync(process.execPath, ["scripts/protocol-schema.mjs"], { cwd: ROOT, encoding: "utf8" }),
  );
});

test("real traffic of every type satisfies it", async () => {
  const server = await serve({ adminToken: "secret" });
  const [ada, spectator] = [await server.guest(), await server.guest()];
  const sent = [];
  const ask = (type, fields) => sent.push({ type, ...fields }) && ada.ask(sent.at(-1));
  await ask("hello", { name: "Ada" });
  const { code: room, game } = (
    await ask("create", {
      rules: { rows: 3, cols: 3 },
      opening: [
        [0, 0],
        [1, 1],
      ],
      turnSeconds: 60,
    })
  ).room;
  await ask("move", { room, row: 2, col: 2 });
  for (const type of ["join", "watch", "hint", "undo", "undo", "resign", "rematch", "list", "history", "ping"])
    await ask(type, { room });
  await ada.until(({ type }) => type === "presence");
  for (const type of ["offer", "decline", "visibility", "discard"])
    await ask(type, { room, kind: "draw", hidden: false });
  await ask("review", { game: game.id });
  await ask("judge", { game: game.id, ply: 1, row: 1, col: 1 });
  const waiting = (await ask("create", { opponent: "friend" })).room;
  await spectator.watch(waiting.code);
  await ask("leave", { room: waiting.code });
  const { code: tournament } = (await ask("tournament.create", { title: "Friday" })).tournament;
  await spectator.ask({ type: "tournament.enter", tournament });
  for (const name of ["watch", "enter", "start", "withdraw", "finish", "games", "crosstable", "leave"])
    await ask(`tournament.${name}`, { tournament });
  await ask("tournament.replace", { tournament, player: "old", by: "new" });
  const { challenge } = (await ask("admin.challenge")).result;
  const fields = { proof: adminProof("secret", challenge), codes: [room], player: game.id.slice(0, 22) };
  for (const name of ["login", "challenge", "players", "rooms", "tournaments", "close", "closePlayer", "name", "erase"])
    expect(problems(`admin.${name}`, (await ask(`admin.${name}`, fields)).result)).toBe("");
  const received = [...ada.messages, await spectator.until(({ type }) => type === "closed")];

  expect(typesOf(sent)).toEqual(typesIn("request"));
  expect(sent.map((request) => problems("request", request)).join("")).toBe("");
  expect(typesOf(received)).toEqual(typesIn("message"));
  expect(received.map((message) => problems("message", message)).join("")).toBe("");
});

test("the docs' examples satisfy it, and a wrong message does not", () => {
  const lines = [...doc("protocol.md").matchAll(/^([<>]) (.*)$/gm)];
  expect(lines.length).toBeGreaterThan(5);
  for (const [, way, json] of lines) expect(problems(way === ">" ? "request" : "message", JSON.parse(json))).toBe("");
  expect(problems("request", { type: "move", room: "K7QX2M", row: "1", col: 1 })).toContain("integer");
});

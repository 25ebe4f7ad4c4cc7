import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { enterInLines } from "../../client/line/line-tournament.js";
import { LineReader } from "../../client/terminal/line-reader.js";
import { Output } from "../../client/terminal/output.js";
import { FakeClient } from "./fake-client.js";
import { ADA, RULES } from "./snapshots.js";

test("an entrant is offered the next game, even if their pairing ended as soon as it was made", async () => {
  const resting = { code: "TK7QX2M", state: "running", rules: RULES, standings: [ADA], playing: [] };
  const enter = async () => client.emit("tournament", { ...resting, standings: [{ ...ADA, ready: true }] });
  const client = Object.assign(new FakeClient(), { tournaments: { latest() {}, enter } });
  let text = "";
  const output = new Output({ stdout: { write: (written) => (text += written) }, env: {} });
  const input = new LineReader(new PassThrough(), true);
  void enterInLines({ input, output, links: { commandFor() {} }, stopped: new Promise(() => {}) }, client, resting);
  await expect.poll(() => text).toContain("Waiting for your next opponent");

  client.emit("tournament", { ...resting, playing: [{ room: "FIRST", X: ADA.id, O: "grace" }] });
  client.emit("tournament", resting);
  await expect.poll(() => text).toContain("Press Enter for your next game");
});

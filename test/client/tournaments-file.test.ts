import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { keepTournaments, keptTournaments } from "../../client/identity/files.js";

test("each kept tournament has a format version, and one of a later format is left out of the list", () => {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const file = path.join(home, "tournaments.jsonl");
  const player = { id: "ada", name: "Ada" };
  keepTournaments(home, { player, on: (_, hear) => hear({ code: "TK7QX2M", organiser: player.id }) });
  const line = JSON.parse(fs.readFileSync(file, "utf8"));
  expect(line).toMatchObject({ version: 1, code: "TK7QX2M" });

  fs.appendFileSync(file, `${JSON.stringify({ ...line, version: 2, code: "TB4WN9C" })}\n`);
  expect(keptTournaments(home)).toEqual([
    { version: 1, code: "TK7QX2M", role: "organiser", name: "Ada", date: line.date },
  ]);
});

import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { readRoster } from "../../client/commands/tournament/roster.js";
import { scratch } from "../support/folders.js";

function saved(contents) {
  const file = path.join(scratch(), "roster.txt");
  fs.writeFileSync(file, contents);
  return file;
}

test("a roster is read as Windows saves it, with colons and spaces in its commands", async () => {
  const file = saved(
    '\ufeff# Class 4b\r\n\r\n Zoë M :\t"C:\\My Bots\\z.exe" \r\nAda (Jr) ( CodinGame ):docker run -i ada:2\r\n',
  );
  const cwd = path.dirname(file);
  expect(await readRoster(file, vi.fn())).toEqual([
    { line: 3, name: "Zoë M", bot: { protocol: "json", command: { shell: '"C:\\My Bots\\z.exe"', cwd } } },
    { line: 4, name: "Ada (Jr)", bot: { protocol: "codingame", command: { shell: "docker run -i ada:2", cwd } } },
  ]);
});

test("a roster may be UTF-16, in either byte order", async () => {
  const little = Buffer.from("\ufeffZoë: a\r\nB: b", "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()])
    expect((await readRoster(saved(bytes), vi.fn())).map(({ name }) => name)).toEqual(["Zoë", "B"]);
});

test.each([
  [/line 2: "python3 b.py" has no colon/, "A: a\npython3 b.py"],
  [/line 2: .* has a path, but no name/, "A: a\npython C:\\b.py"],
  [/line 2: "B" has no command/, "A: a\nB:"],
  [/line 1: .* must not be empty/, ": a"],
  [/line 1: .* at most 24 characters/, `${"a".repeat(25)}: a`],
  [/line 3: "Zoë" is on line 1 already/, "Zoë: a\n\nZOE\u0308: b"],
  [/line 1: "codinggame" is not a protocol.* Did you mean codingame/, "A (codinggame): a"],
  [/line 2: .* is not in UTF-8/, Buffer.from("A: a\nZoë: z", "latin1")],
  [/line 1: This is not text/, Buffer.from("PK\x03\x04\0\0")],
  [/only one program/, "A: a\n# B: b"],
  [/line 65: At most 64/, Array.from({ length: 65 }, (_, index) => `P${index}: p`).join("\n")],
  [/over 1 MiB/, "#".repeat(2 ** 20 + 1)],
])("a bad roster is refused with %s", async (message, contents) => {
  await expect(readRoster(saved(contents), vi.fn())).rejects.toThrow(message);
});

test("every mistake is named at once, in the order of the lines", async () => {
  const say = vi.fn();
  const file = saved("A (gomocup): a\nno colon\nB: b\nb: c\nC:");
  await expect(readRoster(file, say, { rows: 3, cols: 3, inARow: 3 })).rejects.toThrow("Correct those 4 lines");
  expect(say.mock.calls.join("\n")).toMatch(/line 1: The gomocup.*\n.*line 2: .*\n.*line 4: .*\n.*line 5: /);
});

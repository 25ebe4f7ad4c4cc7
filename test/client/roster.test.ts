import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { BotFault, startAdvice } from "../../client/bot/bot.js";
import { readRoster } from "../../client/commands/tournament/roster.js";
import { scratch } from "../support/folders.js";

function saved(contents, name = "roster.txt") {
  const file = path.join(scratch(), name);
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
  [/line 1: .* at most 40 characters/, `${"a".repeat(41)}: a`],
  [/line 3: "Zoë" is on line 1 already/, "Zoë: a\n\nZOE\u0308: b"],
  [/line 1: "codinggame" is not a protocol.* Did you mean codingame/, "A (codinggame): a"],
  [/line 2: .* is not in UTF-8/, Buffer.from("A: a\nZoë: z", "latin1")],
  [/line 1: This is not text/, Buffer.from("PK\x03\x04\0\0")],
  [/line 1: "best" is not a level/, "A (computer): best"],
  [/only one program/, "A: a\n# B: b"],
  [/line 65: At most 64/, Array.from({ length: 65 }, (_, index) => `P${index}: p`).join("\n")],
  [/over 1 MiB/, "#".repeat(2 ** 20 + 1)],
])("a bad roster is refused with %s", async (message, contents) => {
  await expect(readRoster(saved(contents), vi.fn())).rejects.toThrow(message);
});

test("every mistake is named at once, in the order of the lines", async () => {
  const say = vi.fn();
  const file = saved("A (gomocup): a\nno colon\nB: b\nb: c\nC:");
  await expect(readRoster(file, say, { rules: { rows: 3, cols: 3, inARow: 3 } })).rejects.toThrow(
    "Correct those 4 lines",
  );
  expect(say.mock.calls.join("\n")).toMatch(/line 1: The gomocup.*\n.*line 2: .*\n.*line 4: .*\n.*line 5: /);
});

test.each([
  ["a.csv", '\ufeffName,Command,Protocol,Notes\r\n"Doe, Jane",cd j; ./j,,late: 2 days\r\n,,,\r\nBo,./b,CodinGame,\r\n'],
  ["a.csv", 'Class 4b\n\nNotes;Protocol;Command;Name\nx;;"cd j; ./j";Doe, Jane\n;codingame;./b;Bo\n'],
  ["a.csv", 'Name,Command,Protocol,Notes\n"Doe, Jane",cd j; ./j,,\nBo,./b,codingame,"late\n"\n'],
  ["a.CSV", '"Doe, Jane",cd j; ./j\nBo, ./b, codingame'],
  ["a.csv", 'Student,Command,Protocol\n"Doe, Jane",cd j; ./j\nBo,./b,codingame'],
  ["a.csv", 'Student,Program,Protocol,Notes\n"Doe, Jane",cd j; ./j\nBo,./b,codingame,late'],
  ["a.csv", 'ID,Bot,Team,Protocol\n1,cd j; ./j,"Doe, Jane"\n2,./b,Bo,codingame'],
  ["a.tsv", Buffer.from("\ufeffDoe, Jane\tcd j; ./j\r\nBo\t./b\tcodingame\r\n", "utf16le")],
])("a spreadsheet's roster is read as a clean one: %s, number %#", async (name, contents) => {
  const roster = await readRoster(saved(contents, name), vi.fn());
  expect(roster.map(({ name, bot }) => [name, bot.command.shell, bot.protocol])).toEqual([
    ["Doe, Jane", "cd j; ./j", "json"],
    ["Bo", "./b", "codingame"],
  ]);
});

test.each([
  [/line 2: "late" is not a protocol.* row of headings.*student.*program/, "A,a\nB,b,late"],
  [/line 1: "Class 4b" has no command/, "Class 4b\nA,a\nB,b"],
  [/as a spreadsheet. Quote Not Closed/, 'A,"a\nB,b'],
  [/as a spreadsheet.*line 2/, 'A,a\n"B,b'],
])("a bad spreadsheet is refused with %s", async (message, contents) => {
  await expect(readRoster(saved(contents, "a.csv"), vi.fn())).rejects.toThrow(message);
});

test.each([
  ["python3 “my bot.py”", /a curly quote \("“", U\+201C\)/],
  ["python3 –u bot.py", /a dash \("–", U\+2013\)/],
  ["python3\u00a0bot.py", /a no-break space .*U\+00A0/],
])("a program that fails with the command %s is told of the character, and not of protocols", (shell, advice) => {
  const text = startAdvice({ protocol: "json", command: { shell, cwd: "" } }, new BotFault("crashed", "not found"));
  expect(text).toMatch(advice);
  expect(text).not.toContain("protocol");
});

test.each(["Student,Program\nBot,a\nCy,", "Name,Command,Notes\nBot,a\nCy,,no submission", "Bot,a\nCy,,no submission"])(
  "a row with no command is kept, and headings are not: %j",
  async (contents) => {
    const roster = await readRoster(saved(contents, "a.csv"), vi.fn());
    expect(roster.map(({ name, bot }) => `${name}:${bot.command.shell}`)).toEqual(["Bot:a", "Cy:"]);
  },
);

test.each([
  ["too_slow", "The bot gave no answer in 2 s.", /^$/],
  ["crashed", 'It printed "SyntaxError: invalid syntax".', /^$/],
  ["crashed", 'It printed "/bin/sh: 1: new.py: not found".', /^Name what runs it too, as in: python3 new.py$/],
  ["crashed", 'It printed "ValueError: invalid literal for int()".', /protocol/],
  ["crashed", 'It printed "SyntaxError: Unexpected token, START 15 is not valid JSON".', /protocol/],
])("the advice after %s, %s, fits it", (kind, message, advice) => {
  const bot = { protocol: "json", command: { shell: "new.py", cwd: "" } };
  expect(startAdvice(bot, new BotFault(kind, message))).toMatch(advice);
});

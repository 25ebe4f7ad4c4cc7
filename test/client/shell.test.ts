import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shellLinks, shellOf, shellQuote } from "../../client/commands/shell.js";
import { optionsToRepeat } from "../../client/commands/tournament/run.js";
import { needsPosix } from "../support/platform.js";

test.each([
  ["linux", {}, "posix"],
  ["win32", {}, "windows"],
  ["win32", { MSYSTEM: "MINGW64" }, "posix"],
  ["win32", { SHELL: "/bin/bash" }, "posix"],
  ["win32", { SHELL: "C:\\Program Files\\PowerShell\\7\\pwsh.exe" }, "windows"],
])("on %s with %j, commands are written for %s", (platform, env, shell) => {
  expect(shellOf({ platform, env })).toBe(shell);
});

test("sh reads a quoted word back as it was", () => {
  needsPosix("sh");
  const words = ["Ada L", "O'Hara", '$HOME `id` "x" \\', "ws://[::1]:7333/?a=1&b=2", "*", ""];
  const line = words.map((word) => shellQuote(word, "posix")).join(" ");
  expect(execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })).toBe(`${words.join("\n")}\n`);
});

test.each([
  ["Zoë", "Zoë"],
  ["O'Hara & co", `"O'Hara & co"`],
  ["Ke$ha's", "'Ke$ha''s'"],
])("on Windows, %s is typed as %s", (word, typed) => {
  expect(shellQuote(word, "windows")).toBe(typed);
});

test.each([
  ["posix", "TICTACTOE_PORT=7444 tictactoe bot --name 'Ada L' -- PROGRAM"],
  ["windows", 'tictactoe bot --name "Ada L" --port 7444 "--" PROGRAM'],
])("a command for %s names another port in a way that works there", (shell, command) => {
  const links = shellLinks("tictactoe", { local: { port: 7444 } }, String, shell);
  expect(links.commandFor("bot", "--name", "Ada L", "--", "PROGRAM")).toBe(command);
});

test("a command's proxy comes before its --, like its server", () => {
  const links = shellLinks("tictactoe", { server: "ws://a.test", local: {} }, String, "posix", "http://p.test");
  expect(links.commandFor("tournament", "withdraw", "TK7QX2M", "--", "-Ada")).toBe(
    "tictactoe tournament withdraw TK7QX2M --proxy http://p.test --server ws://a.test -- -Ada",
  );
});

test.each([
  [{ csv: true, share: true }, ["--csv", "--share"]],
  [{ json: true, share: true, shareOn: "wlan0" }, ["--json", "--share-on", "wlan0"]],
  [{ games: 4 }, []],
])("the command that carries on a roster's run with %j repeats %j", (options, repeated) => {
  expect(optionsToRepeat(options)).toEqual(repeated);
});

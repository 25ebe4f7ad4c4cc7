import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";

test("a user with no home folder can run it with TICTACTOE_HOME, and is told so without", async () => {
  const preload = path.join(scratch(), "no-home.cjs");
  const fail = 'throw Object.assign(new Error("uv_os_homedir returned ENOENT"), { code: "ERR_SYSTEM_ERROR" })';
  fs.writeFileSync(preload, `const os = require("node:os"); os.homedir = os.userInfo = () => { ${fail} };`);
  const NODE_OPTIONS = `--require ${JSON.stringify(preload)}`;
  expect(await tictactoe(["history"], { NODE_OPTIONS }).exited).toMatchObject({ status: 0 });
  expect(await tictactoe(["history"], { NODE_OPTIONS, TICTACTOE_HOME: "" }).exited).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^tictactoe: .*TICTACTOE_HOME.*\n$/),
  });
});

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bundleClient } from "../support/browser.js";
import { start } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { expectPage } from "../support/page.js";
import { needsPosix } from "../support/platform.js";

// A git URL installs the last commit, not the working tree.
const SOURCES = {
  "a tarball": async () => {
    const folder = scratch();
    await run("npm", ["pack", "--pack-destination", folder], ROOT);
    return path.join(folder, fs.readdirSync(folder)[0]);
  },
  "a git URL": async () => `git+file://${ROOT}`,
};

const CONSUMER = `
import { Client } from "tictactoe-rooms/client";
import { PROTOCOL_VERSION, type RoomSnapshot } from "tictactoe-rooms/protocol";
import { Board, GameState } from "tictactoe-rooms/rules";
import { ComputerPlayer, startServer } from "tictactoe-rooms/server";

const server = await startServer({ port: 0, store: ":memory:" });
const client = await Client.connect({ server: server.url });
const move = new ComputerPlayer("X", "classic").generateMove(new Board());
const room: RoomSnapshot = await client.move(await client.create({ level: "classic" }), move);
// @ts-expect-error: the types are real, so an unknown level does not compile.
export const unused = () => client.create({ level: "godlike" });
console.log(PROTOCOL_VERSION, room.game?.state === GameState.PLAYING, room.game?.board.join("/"));
await client.close();
await server.close();
`;

async function run(program, args, cwd, { input, ...env } = {}) {
  needsPosix("starting npm and the installed command without a shell");
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|TICTACTOE)/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(own), npm_config_allow_git: "all", ...env } };
  const { status, stdout, stderr } = await start(program, args, options).finish(input);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

test.each(Object.keys(SOURCES))(
  "installed globally from %s, the command plays, and serves the page",
  async (source) => {
    const prefix = scratch();
    await run("npm", ["install", "--global", "--prefix", prefix, await SOURCES[source]()], prefix);
    const game = { input: "5\n2\n8\n", TICTACTOE_HOME: scratch(), TICTACTOE_PORT: "0" };
    expect(await run(path.join(prefix, "bin/tictactoe"), ["play", "--level", "classic"], prefix, game)).toContain(
      "X wins",
    );
    const server = start(path.join(prefix, "bin/tictactoe"), ["serve", "--port", "0", "--store", ":memory:"]);
    await expectPage((await server.prints(/in a browser at (http:\/\/127\.0\.0\.1:\d+\/)/))[1]);
  },
);

test.each(Object.keys(SOURCES))(
  "as a dependency from %s, the entry points have types, and the client bundles",
  async (source) => {
    const project = scratch();
    fs.writeFileSync(path.join(project, "package.json"), '{"type":"module"}');
    fs.writeFileSync(path.join(project, "main.ts"), CONSUMER);
    await run("npm", ["install", await SOURCES[source]()], project);
    await run(path.join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "main.ts"], project);
    expect(await run(process.execPath, ["main.js"], project, { NO_COLOR: "1" })).toBe("1 true O../.X./...\n");
    expect(await bundleClient(project)).toEqual({
      script: expect.stringContaining("new WebSocket(url)"),
      warnings: [],
    });
  },
);

// With --ignore-scripts, any npm does what npm 12 does unasked.
test("a fresh clone with core.autocrlf has LF, and its command works when installed before npm ci", async () => {
  const [clone, prefix] = [scratch(), scratch()];
  await run("git", ["clone", "--quiet", "--config", "core.autocrlf=true", ROOT, clone], prefix);
  expect(await run("git", ["ls-files", "--eol"], clone)).not.toContain("w/crlf");
  await run("npm", ["install", "--global", "--prefix", prefix, "--ignore-scripts", "."], clone);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()) };
  const game = await run(path.join(prefix, "bin/tictactoe"), ["play", "--level", "classic"], prefix, {
    ...env,
    input: "5\n2\n8\n",
  });
  expect(game).toMatch(/^Server: .*X wins/s);
  const history = await run("npm", ["start", "--silent", "--", "history", "--json"], clone, env);
  expect(JSON.parse(history)).toMatchObject({ state: "X_WON" });
  expect(await run("git", ["status", "--porcelain"], clone)).toBe("");
});

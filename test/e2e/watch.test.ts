import { expect, test } from "vitest";
import { BEATS_CLASSIC, LOSES_TO_CLASSIC } from "../support/cells.js";
import { tictactoe } from "../support/command.js";
import { emulate } from "../support/emulator.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { serve } from "../support/server.js";

const jsonLines = (text) => text.trimEnd().split("\n").map(JSON.parse);

test("a second terminal watches live, and takes over the hosting when the first quits", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const player = tictactoe(["play", "--level", "classic"], env);
  const [, code] = await player.prints(/tictactoe watch (\w{6})/);
  const watcher = tictactoe(["watch", code], env);
  watcher.child.stdin.end();
  await watcher.prints(/Watching room/);
  await player.finish("2\n4\n");
  await watcher.prints(/Reconnecting[\s\S]*Reconnected.*hosted by this terminal/);
  await tictactoe(["resume"], env).finish("6\n8\n");
  await watcher.prints(/Result: O wins.*\nComputer says/);
  expect(watcher.stdout.match(/ plays row/g)).toHaveLength(8);
  expect((await watcher.stop()).status).toBe(0);
});

test("without a code it leaves an abandoned game, and follows one live game after another", async () => {
  const server = await serve();
  await (await server.guest()).create();
  const watcher = tictactoe(["watch", "--server", server.url]);
  await watcher.prints(/Guest \(X\) vs/);
  for (const [name, moves] of Object.entries({ Ada: BEATS_CLASSIC, Grace: LOSES_TO_CLASSIC })) {
    const player = await server.player(name);
    const { code } = await player.create();
    await watcher.prints(new RegExp(`Watching room ${code}`));
    await player.play(code, ...moves);
    await watcher.prints(new RegExp(`Score: ${name}`));
  }
  expect(watcher.stdout.match(/Result: . wins/g)).toEqual(["Result: X wins", "Result: O wins"]);
});

test("without a code it passes over games whose players have gone, and leaves one when they go", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const { code } = await ada.create();
  const quitter = await server.guest();
  const frozen = await quitter.create();
  await quitter.ask({ type: "leave", room: frozen.code });
  const watcher = tictactoe(["watch", "--server", server.url]);
  await watcher.prints(new RegExp(`Watching room ${code}`));
  await ada.close();
  await watcher.prints(/Nobody is there any more. Waiting/);
  await (await server.player("Ada")).watch(code);
  await watcher.prints(new RegExp(`any more[^]*Watching room ${code}`));
  expect(watcher.stdout).not.toContain(frozen.code);
});

test("the screen goes back to the lobby when a game's players have gone, and on to the next game", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const left = await ada.create();
  const window = await emulate(server.url, { name: "Max", start: { type: "watchLive" } });
  await window.shows(new RegExp(`room ${left.code} +● online`));
  await ada.close();
  await window.shows(/lobby +● online/);
  const next = await (await server.player("Grace")).create();
  await window.shows(new RegExp(`room ${next.code} +● online`));
});

test("watching your own game does not count as being there", async () => {
  const server = await serve();
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: server.url };
  const [, code] = (await tictactoe(["play"], env).finish("5\n")).stdout.match(/Room (\w{6})/);
  await tictactoe(["watch", code], env).prints(/Watching room/);
  const guest = await server.guest();
  await guest.watch(code);
  const presence = () => guest.messages.findLast(({ type }) => type === "presence");
  await expect.poll(presence).toMatchObject({ connected: ["O"], spectators: 2 });
});

test("rooms puts live games first, looks past one player's many rooms, and says who is waiting", async () => {
  const server = await serve({ rateLimits: false });
  const [ada, grace, max] = [await server.player("Ada"), await server.player("Grace"), await server.player("Max")];
  const [live, left] = [await ada.create(), await grace.create()];
  await grace.ask({ type: "leave", room: left.code });
  for (let i = 0; i < 150; i++) await max.ask({ type: "leave", room: (await max.create()).code });
  await grace.create({ opponent: "anyone", rules: { rows: 15, cols: 15 } });
  const { stdout } = await tictactoe(["rooms", "--server", server.url]).exited;
  expect(stdout).toMatch(
    new RegExp(
      `Players\n${live.code} .*\n\nNobody is there:\n(.*Max.*\n){5}.*145 more rooms.*\n${left.code} .*\n\n1 live game`,
    ),
  );
  expect(stdout).toMatch(/waiting to play 15x15, 5 in a row.*\n.*play --anyone .*--board 15x15 --in-a-row 5\n/);
});

test("rooms lists what is on, and --json puts nothing but JSON on stdout", async () => {
  const server = await serve();
  const env = { TICTACTOE_SERVER: server.url };
  expect((await tictactoe(["rooms"], env).exited).stdout).toContain("No games are on");
  const ada = await server.player("Ada");
  const room = await ada.create();
  expect((await tictactoe(["rooms"], env).exited).stdout).toContain(`${room.code}  X to move  Ada (X) vs Computer`);
  expect(jsonLines((await tictactoe(["rooms", "--json"], env).exited).stdout)).toEqual([room]);

  const watcher = tictactoe(["watch", room.code, "--json"], env);
  await watcher.prints(/"version":1/);
  const moved = await ada.play(room.code, 5);
  await watcher.prints(/"version":2/);
  expect(jsonLines((await watcher.stop()).stdout)).toEqual([room, moved].map((each) => ({ type: "room", room: each })));
});

// A real process on SQLite, stopped and restarted beside running clocks.

import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { serveProcess } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { Peer } from "../support/peer.js";
import { needsPosix } from "../support/platform.js";
import { expectTimeoutOnTime } from "../support/timeouts.js";

test.each([200, 1500])(
  "a move sent in time counts, with the server stopped for %i ms across the deadline",
  async (ms) => {
    needsPosix("SIGSTOP");
    const server = await serveProcess();
    const ada = await Peer.named(server.url, "Ada");
    const { code } = await ada.create({ turnSeconds: 1 });
    await sleep(850);
    server.child.kill("SIGSTOP");
    const moved = ada.play(code, 5);
    await sleep(ms);
    server.child.kill("SIGCONT");
    const { state, moves } = (await moved).game;
    expect([state, moves[0]]).toEqual(["PLAYING", [1, 1]]);
  },
);

test.each([undefined, 30])(
  "clocks are on time behind 200,000 expired rooms whose own clock is %s",
  async (turnSeconds) => {
    const args = ["--store", path.join(scratch(), "rooms.db")];
    const first = await serveProcess(args);
    const { code } = await (await Peer.named(first.url, "Grace")).create({ turnSeconds });
    await first.stop();
    const db = new DatabaseSync(args[1]);
    db.exec(`
    WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 199999),
      codes AS (SELECT replace(replace(printf('%06d', n), '0', 'A'), '1', 'B') AS new FROM numbers)
    INSERT INTO rooms (code, version, updated_at, unfinished, due_at, clock_at, player_1, data)
    SELECT new, version, 1, 1, 1, clock_at * 0, new, json_set(replace(data, '${code}', new), '$.updatedAt', 1)
    FROM codes, (SELECT * FROM rooms LIMIT 1)`);
    db.close();

    const server = await serveProcess([...args, "--metrics"]);
    await expectTimeoutOnTime(await Peer.named(server.url, "Ada"), 1);
    const rooms = /^tictactoe_rooms (\d+)/m.exec(await (await fetch(`http://127.0.0.1:${server.port}/metrics`)).text());
    expect(Number(rooms[1])).toBeGreaterThan(1000);
    expect(Number(rooms[1])).toBeLessThan(200_000);
  },
  60_000,
);

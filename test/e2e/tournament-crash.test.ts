// A tournament on a SQLite file, whose server is killed.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { serveProcess } from "../support/command.js";
import { act } from "../support/entrants.js";
import { Peer } from "../support/peer.js";
import { newStore } from "../support/server.js";

test("after kill -9, whoever waited is not paired, and an arena has the time that it had", async () => {
  const store = newStore();
  const killed = await serveProcess(["--store", store]);
  const ada = await Peer.named(killed.url, "Ada");
  const { code } = await act(ada, "create", undefined, { format: "arena", seconds: 60 });
  await act(ada, "enter", code);
  await act(ada, "start", code);
  await sleep(4000);
  const before = await act(ada, "watch", code);
  await killed.stop("SIGKILL");
  await sleep(3000);

  const grace = await Peer.named((await serveProcess(["--store", store])).url, "Grace");
  const { playing, standings, endsInMs } = await act(grace, "enter", code);
  expect([playing, standings[0].ready, standings[0].away]).toEqual([[], undefined, true]);
  // The file is told once a second that its server is alive.
  expect(Math.abs(endsInMs - before.endsInMs)).toBeLessThan(2000);
});

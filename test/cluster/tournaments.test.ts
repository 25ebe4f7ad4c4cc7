// A tournament whose entrants are on a node that is killed.
import { expect, test } from "vitest";
import { serveProcess } from "../support/command.js";
import { act, pairingOf, standingOf, untilTournament } from "../support/entrants.js";
import { Peer } from "../support/peer.js";
import { newStore, serveNode } from "../support/server.js";

test("an entrant whose node has died is away, and is paired only once they ask again", async () => {
  const store = newStore();
  const [doomed, survivor] = await Promise.all([serveProcess(["--store", store]), serveNode({ store })]);
  const [ada, grace] = [await Peer.named(doomed.url, "Ada"), await survivor.player("Grace")];
  const { code } = await act(grace, "create");
  await act(ada, "enter", code);
  expect(standingOf(await act(grace, "start", code), ada).ready).toBe(true);
  await doomed.stop("SIGKILL");
  await untilTournament(grace, (tournament) => standingOf(tournament, ada)?.away);
  expect((await act(grace, "enter", code)).playing).toEqual([]);
  expect(pairingOf(await act(await survivor.player("Ada"), "enter", code), grace)).toBeDefined();
});

import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../api/client.js";

const PATIENCE_SECONDS = 60;

/** Resolves once the server has been away for a minute while `isUnattended` held. A person may wait for ever. */
export async function patienceRunsOut(client: Client, isUnattended: () => boolean): Promise<void> {
  for (let away = 0; away < PATIENCE_SECONDS; await sleep(1000, undefined, { ref: false })) {
    away = client.status === "reconnecting" && isUnattended() ? away + 1 : 0;
  }
}

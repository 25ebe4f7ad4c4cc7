import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../api/client.js";

const LIMIT_SECONDS = 60;

/**
 * Rejects, with some advice, once the client has been reconnecting for a minute while `isUnattended` held.
 * A script should fail in the end, whereas a person can wait for as long as they like.
 */
export async function giveUpAfterOutage(client: Client, isUnattended: () => boolean, advice: string): Promise<never> {
  for (let seconds = 0; seconds < LIMIT_SECONDS; await sleep(1000, undefined, { ref: false })) {
    seconds = client.status === "reconnecting" && isUnattended() ? seconds + 1 : 0;
  }
  throw new Error(`${client.url} has not come back. ${advice}`);
}

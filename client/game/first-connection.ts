import { sleep } from "../api/async.js";
import { Client } from "../api/client.js";
import { backoffMs } from "../api/retry-policy.js";
import type { ClientOptions } from "../api/session.js";
import { isRequestFailure } from "./request-failure.js";

/** Connects, however many tries that takes. Each failure is reported to `onStatus` as `reconnecting`. */
export async function connectEventually(options: ClientOptions): Promise<Client> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await Client.connect(options);
    } catch (error) {
      if (!isRequestFailure(error)) throw error;
      options.onStatus?.("reconnecting");
      await sleep((error.retryAfterMs ?? 0) + backoffMs(attempt));
    }
  }
}

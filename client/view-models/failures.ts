// Living with requests that fail.

import { sleep } from "../api/async.js";
import { Client } from "../api/client.js";
import { ConnectionError, RequestError } from "../api/errors.js";
import { backoffMs } from "../api/retry-policy.js";
import type { ClientOptions } from "../api/session.js";

/** Whether an error is one that any request may end in. Any other error is a bug, and must not be swallowed. */
export function isRequestFailure(error: unknown): error is RequestError | ConnectionError {
  return error instanceof RequestError || error instanceof ConnectionError;
}

/** Lets a failed request pass, and throws any other error again. */
export function ignoreFailure(error: unknown): undefined {
  if (!isRequestFailure(error)) throw error;
}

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

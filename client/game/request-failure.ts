import { ConnectionError, RequestError } from "../api/errors.js";

/** Whether an error is one that any request may end in. Any other error is a bug, and must not be swallowed. */
export function isRequestFailure(error: unknown): error is RequestError | ConnectionError {
  return error instanceof RequestError || error instanceof ConnectionError;
}

/** Lets a failed request pass, and throws any other error again. */
export function ignoreFailure(error: unknown): undefined {
  if (!isRequestFailure(error)) throw error;
}

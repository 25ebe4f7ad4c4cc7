import { type UserInfo, userInfo } from "node:os";

/** The system account of the user. A container may run under a user id that has none. On Windows, `uid` is -1. */
export function currentAccount(): UserInfo<string> | undefined {
  try {
    return userInfo();
  } catch {
    return undefined;
  }
}

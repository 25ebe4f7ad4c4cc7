import { userInfo } from "node:os";
import { nameSchema } from "@tictactoe/shared/protocol";

/** The name to play under when none is given: the last one used, then the login name. */
export function defaultName(lastUsed: string | undefined): string {
  return nameSchema.safeParse(lastUsed).data ?? nameSchema.safeParse(loginName()).data ?? "Guest";
}

function loginName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no account.
    return undefined;
  }
}

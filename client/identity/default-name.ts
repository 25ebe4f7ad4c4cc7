import { nameSchema } from "@tictactoe/shared/protocol";
import { currentAccount } from "./account.js";

/** The name to play under when none is given: the last one used, then the login name. */
export function defaultName(lastUsed: string | undefined): string {
  return nameSchema.safeParse(lastUsed).data ?? nameSchema.safeParse(currentAccount()?.username).data ?? "Guest";
}

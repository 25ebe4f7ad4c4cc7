import { createHmac } from "node:crypto";

/** Shows that the sender knows the admin secret, for one challenge only, and without giving it away. */
export function adminProof(secret: string, challenge: string): string {
  return createHmac("sha256", secret).update(`tictactoe admin ${challenge}`).digest("base64url");
}

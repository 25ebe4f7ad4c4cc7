import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { nanoid } from "nanoid";
import type { Follower } from "../core/followers.js";
import { Refusal } from "../support/errors.js";
import type { LimitLog } from "../support/log.js";
import type { Settings } from "../support/settings.js";
import type { SharedBucket } from "../support/token-bucket.js";

const WRONG_SECRET = "That is not this server's admin secret.";

/** Where wrong guesses are counted and logged. */
interface Limits {
  readonly limitLog: LimitLog;
  usageFor(address: string): { readonly wrongSecrets: SharedBucket };
}

/** Decides which connections are the host's. Only the secret counts, and guesses are limited whatever the settings. */
export class AdminAccess {
  readonly #secret: string | undefined;
  readonly #limits: Limits;
  readonly #challenges = new WeakMap<Follower, string>();
  readonly #admins = new WeakSet<Follower>();

  constructor(secret: Settings["adminToken"], limits: Limits) {
    this.#secret = typeof secret === "function" ? secret() : secret;
    this.#limits = limits;
  }

  /** The text that this connection's next `logIn` must answer. */
  challenge(connection: Follower): string {
    const challenge = nanoid();
    this.#challenges.set(connection, challenge);
    return challenge;
  }

  /** While an address must wait, a right proof is refused too, or the answer would show which one is right. */
  logIn(connection: Follower, proof: string): void {
    const { address, player } = connection;
    const challenge = this.#challenges.get(connection);
    this.#challenges.delete(connection);
    if (!this.#secret) throw new Refusal("not_allowed", "This server has no admin secret, so it lets nobody in.");
    const { wrongSecrets } = this.#limits.usageFor(address);
    const waitMs = wrongSecrets.waitFor(player.id);
    if (waitMs)
      throw new Refusal("rate_limited", "Your address has tried too many wrong secrets. Wait a moment.", waitMs);
    if (challenge === undefined) throw new Refusal("not_allowed", 'Send "admin.challenge" before each "admin.login".');
    if (!timingSafeEqual(digestOf(proof), digestOf(adminProof(this.#secret, challenge)))) {
      wrongSecrets.take(player.id);
      this.#limits.limitLog.note({ address, limit: WRONG_SECRET });
      throw new Refusal("not_allowed", WRONG_SECRET);
    }
    this.#admins.add(connection);
  }

  requireAdmin(connection: Follower): void {
    if (!this.#admins.has(connection)) throw new Refusal("not_allowed", 'Only the host may, after "admin.login".');
  }
}

/** `timingSafeEqual` needs equal lengths. */
function digestOf(text: string): Buffer {
  return hash("sha256", text, "buffer");
}

/** Shows that the sender knows the admin secret, for one challenge only, and without giving it away. */
export function adminProof(secret: string, challenge: string): string {
  return createHmac("sha256", secret).update(`tictactoe admin ${challenge}`).digest("base64url");
}

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import * as z from "zod";
import { parseValue } from "../support/json.js";
import type { Log } from "../support/log.js";

const FORMAT = 1;
const SHORTEST_SAFE_SECRET = 16;

const fileSchema = z.object({ version: z.literal(FORMAT), secret: z.string().min(SHORTEST_SAFE_SECRET) });

/** Where a server keeps the secret that it has made. */
export function adminSecretFile(home: string): string {
  return path.join(home, "admin-secret.json");
}

/** The secret in a file. Throws an error that names the cause, and none of the file's contents. */
export function readAdminSecret(file: string): string {
  const found = parseValue(fs.readFileSync(file, "utf8"), fileSchema);
  if (!found) throw new Error("it is damaged, or from a newer version; delete it and restart the server");
  return found.secret;
}

/**
 * The secret that a server asks of `admin`: the one that the host has set, or else the file's, which it makes if need be.
 * If the file cannot be used the server still runs, and lets nobody in.
 */
export function adminSecret(home: string, log?: Log): string | undefined {
  const given = process.env.TICTACTOE_ADMIN_TOKEN;
  if (given && given.length < SHORTEST_SAFE_SECRET) {
    log?.warn({}, `TICTACTOE_ADMIN_TOKEN is easy to guess. Use at least ${SHORTEST_SAFE_SECRET} random characters.`);
  }
  if (given) return given;
  const file = adminSecretFile(home);
  try {
    if (!fs.existsSync(file)) create(file);
    return readAdminSecret(file);
  } catch (error) {
    const cause = codeOf(error) ?? messageOf(error);
    log?.warn({}, `admin is off: cannot use ${file} (${cause}). TICTACTOE_ADMIN_TOKEN sets a secret without it.`);
    return undefined;
  }
}

function create(file: string): void {
  const contents = { version: FORMAT, secret: randomBytes(32).toString("base64url") };
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(draft, `${JSON.stringify(contents, null, 2)}\n`, { mode: 0o600, flush: true });
    // A hard link makes the file appear complete, and fails if another server has made it first.
    fs.linkSync(draft, file);
  } catch (error) {
    if (!fs.existsSync(file)) throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

import { createHmac, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import * as z from "zod";

const FORMAT = 1;
const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;

const versionSchema = z.object({ version: z.int() });
const fileSchema = z.looseObject({
  version: z.literal(FORMAT),
  secret: z.string().min(32),
  name: z.string().optional(),
});

/**
 * The player's token file. It holds one secret, from which the token for each server and name is derived.
 * So no server learns a token that works on another, and two terminals cannot overwrite each other's.
 */
export class Keyring {
  readonly #file: string;
  #contents: z.infer<typeof fileSchema>;

  /** Opens the file in a data folder, making both if need be. Throws a one-line error if it cannot. */
  constructor(home: string) {
    this.#file = path.join(home, "tokens.json");
    this.#contents = this.#parse(this.#withAccess(() => this.#readOrCreate()));
  }

  /** The name that was used last. */
  get lastName(): string | undefined {
    return this.#contents.name;
  }

  /** Makes a name the default for next time. */
  rememberName(name: string): void {
    if (name === this.#contents.name) return;
    this.#contents = { ...this.#contents, name };
    this.#withAccess(() => fs.renameSync(this.#draft(this.#contents), this.#file));
  }

  /** The token of one name on one server. This computer is one server, however it is spelt. */
  tokenFor(serverUrl: string, name: string): string {
    const { hostname, port, pathname } = new URL(serverUrl);
    const server = `${LOOPBACK.test(hostname) ? "localhost" : hostname}:${port}${pathname}`;
    return createHmac("sha256", this.#contents.secret).update(`${server}\n${name.normalize()}`).digest("base64url");
  }

  #readOrCreate(): string {
    if (!fs.existsSync(this.#file)) {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      const draft = this.#draft({ version: FORMAT, secret: randomBytes(32).toString("base64url") });
      try {
        // A link appears whole, and fails if another terminal's is there first.
        fs.linkSync(draft, this.#file);
      } catch {
        if (!fs.existsSync(this.#file)) fs.renameSync(draft, this.#file);
      }
      fs.rmSync(draft, { force: true });
    }
    return fs.readFileSync(this.#file, "utf8");
  }

  #draft(contents: object): string {
    const draft = `${this.#file}.${process.pid}`;
    fs.writeFileSync(draft, `${JSON.stringify(contents, null, 2)}\n`, { mode: 0o600, flush: true });
    return draft;
  }

  #parse(text: string): z.infer<typeof fileSchema> {
    let json: unknown;
    try {
      json = JSON.parse(text.trim());
    } catch {
      // The parser's message would quote the secret. The file is reported as damaged below.
    }
    if ((versionSchema.safeParse(json).data?.version ?? FORMAT) > FORMAT) {
      throw new Error(`${this.#file} is from a newer version. Upgrade tictactoe-rooms.`);
    }
    const contents = fileSchema.safeParse(json).data;
    if (contents) return contents;
    throw new Error(`${this.#file} is damaged. Restore it, or move it away to start as a new player.`);
  }

  #withAccess<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      const user = process.getuid ? `user id ${process.getuid()}` : "this user";
      throw new Error(
        `Cannot write ${this.#file} as ${user} (${codeOf(error) ?? messageOf(error)}). Let that user write to its folder (chown), or set TICTACTOE_HOME to another.`,
      );
    }
  }
}

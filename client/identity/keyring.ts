import { createHash, createHmac, randomBytes } from "node:crypto";
import fs from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { nameSchema } from "@tictactoe/shared/protocol";
import { codeOf, messageOf, parseJson } from "@tictactoe/shared/text";
import * as z from "zod";
import { ConnectionError } from "../api/errors.js";
import { newNickname } from "../view-models/choices.js";
import { isThisComputer } from "../view-models/links.js";
import { replaceFile, writeBeside } from "./files.js";

const FORMAT = 1;
const TLS_RECORD_FORMAT = 1;
/** A player's id is the start of a hash of their token. */
const ID_LENGTH = 22;

const versionSchema = z.object({ version: z.int() });
const fileSchema = z.looseObject({
  version: z.literal(FORMAT),
  secret: z.string().min(32),
  name: z.string().optional(),
  /** Set in every new file. The owner of one without it may have games under their login name. */
  nickname: nameSchema.optional(),
  /** Set in every new file. In one without it, `/ttt` and `/ttt/` may already be two players, and must stay so. */
  ignoresSlash: z.boolean().optional(),
  /** Maps a moved server's new key, ending in a slash, to its old key, which its tokens are still derived from. */
  moves: z.record(z.string(), z.string()).optional(),
});

type Contents = z.infer<typeof fileSchema>;

/**
 * The player's token file. It holds one secret, from which the token for each server and name is derived.
 * So no server learns a token that works on another, and two terminals cannot overwrite each other's.
 */
export class Keyring {
  readonly #file: string;
  readonly #userId: number | undefined;
  #contents: Contents;

  /** Opens the file in a data folder, making both if need be. If it cannot, its one-line error names `userId`. */
  constructor(home: string, userId?: number) {
    this.#userId = userId;
    this.#file = path.join(home, "tokens.json");
    this.#contents = this.#parse(this.#explainingFailure(() => this.#readOrCreate()));
  }

  /** The name to play under when none is given: the one that was given last, or else the one that the player began with. */
  get lastName(): string {
    return nameSchema.safeParse(this.#contents.name).data ?? this.#contents.nickname ?? loginName() ?? "Guest";
  }

  /** Makes a name the default for next time, if the file can be written. */
  rememberName(name: string): void {
    if (name === this.#contents.name) return;
    this.#contents = { ...this.#contents, name };
    try {
      this.#update({ name });
    } catch {
      // The folder is read-only or full, or the file has been damaged. The game goes on.
    }
  }

  /** Gives every name the tokens at a new URL that it has at an old one. Returns false if it has them already. */
  recordMove(oldUrl: string, newUrl: string): boolean {
    if (this.isSamePlayerAt(oldUrl, newUrl)) return false;
    this.#saveMoves({ ...this.#contents.moves, [withSlash(serverKeyOf(newUrl))]: this.#tokenKeyOf(oldUrl) });
    return true;
  }

  /** Undoes `recordMove`. Returns false if no move to that URL is recorded. */
  forgetMove(newUrl: string): boolean {
    const { [withSlash(serverKeyOf(newUrl))]: forgotten, ...others } = this.#contents.moves ?? {};
    if (forgotten !== undefined) this.#saveMoves(others);
    return forgotten !== undefined;
  }

  /** Whether each name has the same token at two URLs. */
  isSamePlayerAt(firstUrl: string, secondUrl: string): boolean {
    return this.#tokenKeyOf(firstUrl) === this.#tokenKeyOf(secondUrl);
  }

  /**
   * The `token` and `beforeHello` to connect with. A token that has been used over TLS is never sent without it: this
   * throws a one-line error instead. `warn` is told if a use over TLS cannot be recorded, which does not stop the game.
   */
  credentialsFor(serverUrl: string, name: string, warn: (text: string) => void) {
    const token = this.tokenFor(serverUrl, name);
    const id = createHmac("sha256", token).update("tls-record").digest("hex").slice(0, 16);
    const file = path.join(path.dirname(this.#file), `tls-${id}.json`);
    // Recording waits for an open socket, so that trying `wss://` on a server without TLS locks nobody out.
    if (new URL(serverUrl).protocol === "wss:") return { token, beforeHello: tlsRecorder(file, serverUrl, name, warn) };
    const refuseAfterTls = (): void => {
      if (!fs.existsSync(file)) return;
      throw new ConnectionError(
        `${name} has played on this server over TLS, and ${serverUrl} would send the same token unencrypted. ` +
          `Use --server ${serverUrl.replace(/^ws:/, "wss:")}, or another --name. ` +
          `If the server has given up TLS and you trust the network, delete ${file}`,
      );
    };
    refuseAfterTls();
    // It is checked again on each reconnection, as another terminal may have used TLS by then.
    return { token, beforeHello: refuseAfterTls };
  }

  /**
   * The token of one name on one server, with or without TLS. All the names of this computer count as one server.
   * To connect, use `credentialsFor`.
   */
  tokenFor(serverUrl: string, name: string): string {
    const server = this.#tokenKeyOf(serverUrl);
    return createHmac("sha256", this.#contents.secret).update(`${server}\n${name.normalize()}`).digest("base64url");
  }

  /** The id that a server gives the player of a name. With it a seat can be recognised without sending a token. */
  playerIdFor(serverUrl: string, name: string): string {
    return createHash("sha256").update(this.tokenFor(serverUrl, name)).digest("base64url").slice(0, ID_LENGTH);
  }

  /** The server's key that the tokens for a URL are derived from. */
  #tokenKeyOf(serverUrl: string): string {
    const { moves, ignoresSlash } = this.#contents;
    const key = serverKeyOf(serverUrl);
    return moves?.[withSlash(key)] ?? (ignoresSlash ? withSlash(key) : key);
  }

  #saveMoves(moves: Contents["moves"]): void {
    this.#explainingFailure(() => this.#update({ moves }));
    this.#contents = { ...this.#contents, moves };
  }

  /** Reads the file again before writing it, so as to keep what another terminal has changed since. */
  #update(change: Partial<Contents>): void {
    replaceFile(this.#file, { ...this.#parse(fs.readFileSync(this.#file, "utf8")), ...change });
  }

  #readOrCreate(): string {
    if (!fs.existsSync(this.#file)) {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      const secret = randomBytes(32).toString("base64url");
      const contents = { version: FORMAT, secret, nickname: newNickname(), ignoresSlash: true };
      writeBeside(this.#file, contents, (temporary) => {
        try {
          // A hard link makes the file appear complete, and fails if another terminal has made it first.
          fs.linkSync(temporary, this.#file);
        } catch {
          if (!fs.existsSync(this.#file)) fs.renameSync(temporary, this.#file);
        }
      });
    }
    return fs.readFileSync(this.#file, "utf8");
  }

  #parse(text: string): Contents {
    const json = parseJson(text);
    if ((versionSchema.safeParse(json).data?.version ?? FORMAT) > FORMAT) {
      throw new Error(`${this.#file} is from a newer version. Upgrade tictactoe-rooms.`);
    }
    const contents = fileSchema.safeParse(json).data;
    if (contents) return contents;
    throw new Error(`${this.#file} is damaged. Restore it, or move it away to start as a new player.`);
  }

  #explainingFailure<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      const user = this.#userId === undefined ? "this user" : `user id ${this.#userId}`;
      throw new Error(
        `Cannot write ${this.#file} as ${user} (${codeOf(error) ?? messageOf(error)}). Let that user write to its folder (chown), or set TICTACTOE_HOME to another.`,
      );
    }
  }
}

/** Such as `example.org:7333/ttt`. Tokens are derived from it, so its form can never change. */
function serverKeyOf(serverUrl: string): string {
  const { hostname, port, pathname } = new URL(serverUrl);
  return `${isThisComputer(serverUrl) ? "localhost" : hostname}:${port}${pathname}`;
}

function withSlash(key: string): string {
  return key.replace(/\/*$/, "/");
}

function loginName(): string | undefined {
  try {
    return nameSchema.safeParse(userInfo().username).data;
  } catch {
    // A container may run under a user id that has no account.
    return undefined;
  }
}

/**
 * A function that records a token's use over TLS, unless that is done. If it cannot, it tells `warn`, once.
 * Each record is a file of its own, so that two terminals cannot overwrite each other's. Only its existence counts; its
 * contents tell a person which record it is.
 */
function tlsRecorder(file: string, server: string, name: string, warn: (text: string) => void): () => void {
  const text = `${JSON.stringify({ version: TLS_RECORD_FORMAT, server, name }, null, 2)}\n`;
  let hasWarned = false;
  return () => {
    try {
      fs.writeFileSync(file, text, { flag: "wx", mode: 0o600, flush: true });
    } catch (error) {
      if (fs.existsSync(file) || hasWarned) return;
      hasWarned = true;
      warn(
        `Cannot record in ${path.dirname(file)} that this server uses TLS (${codeOf(error) ?? messageOf(error)}). ` +
          "Until that folder can be written, an address without wss:// or https:// would send your token unencrypted.",
      );
    }
  };
}

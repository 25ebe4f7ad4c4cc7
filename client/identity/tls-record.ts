import { createHmac } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import { ConnectionError } from "../api/errors.js";

const FORMAT = 1;

/**
 * The record that one token has been used over TLS: a file of its own in the data folder, so that two terminals
 * cannot overwrite each other's. Only its existence counts; its contents tell a person which record it is.
 */
export class TlsRecord {
  readonly #file: string;
  readonly #serverUrl: string;
  readonly #name: string;
  #hasWarned = false;

  constructor(home: string, token: string, serverUrl: string, name: string) {
    const id = createHmac("sha256", token).update("tls-record").digest("hex").slice(0, 16);
    this.#file = path.join(home, `tls-${id}.json`);
    this.#serverUrl = serverUrl;
    this.#name = name;
  }

  /** Writes the record unless it is there. If it cannot, it tells `warn`, once. */
  save(warn: (text: string) => void): void {
    const contents = { version: FORMAT, server: this.#serverUrl, name: this.#name };
    try {
      fs.writeFileSync(this.#file, `${JSON.stringify(contents, null, 2)}\n`, { flag: "wx", mode: 0o600, flush: true });
    } catch (error) {
      if (fs.existsSync(this.#file) || this.#hasWarned) return;
      this.#hasWarned = true;
      warn(
        `Cannot record in ${path.dirname(this.#file)} that this server uses TLS (${codeOf(error) ?? messageOf(error)}). ` +
          "Until that folder can be written, an address without wss:// or https:// would send your token unencrypted.",
      );
    }
  }

  /** Throws a one-line error, with the ways out, if the token has been used over TLS. */
  throwIfSaved(): void {
    if (!fs.existsSync(this.#file)) return;
    throw new ConnectionError(
      `${this.#name} has played on this server over TLS, and ${this.#serverUrl} would send the same token unencrypted. ` +
        `Use --server ${this.#serverUrl.replace(/^ws:/, "wss:")}, or another --name. ` +
        `If the server has given up TLS and you trust the network, delete ${this.#file}`,
    );
  }
}

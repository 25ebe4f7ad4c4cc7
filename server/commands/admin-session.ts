import { setTimeout as sleep } from "node:timers/promises";
import type { Request } from "@tictactoe/shared/protocol";
import { ADMIN_RESULTS, type AdminResult, type AdminType } from "@tictactoe/shared/protocol/admin";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import type * as z from "zod";
import { adminProof } from "../admin/access.js";
import { adminSecretFile, givenAdminSecret, readAdminSecret } from "./admin-secret.js";
import type { ServerConnection } from "./environment.js";

type ListType = "admin.players" | "admin.rooms" | "admin.tournaments";

const RESULTS: { [Type in AdminType]: z.ZodType<AdminResult<Type>> } = ADMIN_RESULTS;
/** How long to wait after a refusal for sending too fast, as a list of a million rooms may. */
const RATE_PAUSE_MS = 250;
const FIND_THE_SECRET =
  "Run admin as the server's user with its TICTACTOE_HOME, or set TICTACTOE_ADMIN_TOKEN as the server has it.";
const IN_A_PROGRAM = "A server inside a program needs that secret as its adminToken setting.";

/** The host's requests to a running server, over one connection. */
export class AdminSession {
  readonly #connection: ServerConnection;

  private constructor(connection: ServerConnection) {
    this.#connection = connection;
  }

  /** Proves the secret: the one that is set, or else, to a server on this computer, the one in the data folder. */
  static async logIn(connection: ServerConnection, home: string): Promise<AdminSession> {
    const session = new AdminSession(connection);
    const { challenge } = await session.ask({ type: "admin.challenge" });
    const given = givenAdminSecret();
    const proof = adminProof(given ?? secretFromFile(connection, home), challenge);
    await connection.request({ type: "admin.login", proof }).catch((error) => {
      if (codeOf(error) !== "not_allowed") throw error;
      const advice = given ? "Check that TICTACTOE_ADMIN_TOKEN is set alike here and for the server." : FIND_THE_SECRET;
      throw new Error(`${messageOf(error)} ${advice} ${IN_A_PROGRAM}`);
    });
    return session;
  }

  ask<Type extends AdminType>(request: Request & { type: Type }): Promise<AdminResult<Type>> {
    return this.#send(request, RESULTS[request.type]);
  }

  /** Yields each page of a list. */
  async *pages<Type extends ListType>(type: Type): AsyncGenerator<AdminResult<Type>> {
    const request: { type: ListType; after?: string } = { type };
    do {
      const page = await this.#send(request, RESULTS[type]);
      yield page;
      request.after = page.next;
    } while (request.after !== undefined);
  }

  async #send<Result>(request: Request, schema: z.ZodType<Result>): Promise<Result> {
    for (;;) {
      try {
        const result = schema.safeParse(await this.#connection.request(request));
        if (result.success) return result.data;
        throw new Error("The server sent a reply that this version cannot read. Use the same version as the server.");
      } catch (error) {
        if (codeOf(error) !== "rate_limited") throw error;
        await sleep(RATE_PAUSE_MS);
      }
    }
  }
}

/** Another computer's server could pass on a challenge from this one's, so it gets no proof from the file. */
function secretFromFile({ url, isOnThisComputer }: ServerConnection, home: string): string {
  if (!isOnThisComputer) {
    throw new Error(`${url} is not on this computer. Set TICTACTOE_ADMIN_TOKEN to its secret, or run admin there.`);
  }
  const file = adminSecretFile(home);
  try {
    return readAdminSecret(file);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : (codeOf(error) ?? messageOf(error));
    throw new Error(`Cannot read the admin secret in ${file} (${cause}). ${FIND_THE_SECRET} ${IN_A_PROGRAM}`);
  }
}

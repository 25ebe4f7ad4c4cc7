// A connection for the server's own commands. It finds the server as a player's does, but says no hello and never hosts.
import { isIPv4 } from "node:net";
import type { Request } from "@tictactoe/shared/protocol";
import { within } from "../api/async.js";
import { Connection } from "../api/connection.js";
import { noAnswer } from "../api/errors.js";
import { routeTo } from "../api/node-socket.js";
import { COMMAND_TIMEOUT_MS } from "../api/retry-policy.js";
import { isThisComputer } from "../view-models/links.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, localPortOf } from "./options.js";

const HEARTBEAT_MS = 15_000;
/** These read the whole store, so they may take any time while the server answers heartbeats. */
const LONG_REQUESTS: readonly Request["type"][] = ["admin.name", "admin.erase", "admin.closePlayer"];

/** One socket to a server, which is not opened again if it is lost. */
interface PlainConnection {
  readonly url: string;
  readonly isOnThisComputer: boolean;
  /** Resolves with the `result` of an `ok`. */
  request(request: Request): Promise<unknown>;
  close(): Promise<void>;
}

/** Connects to the server that the options name, or else to this computer's. */
export async function connectPlainly(options: CommonOptions, environment: Environment): Promise<PlainConnection> {
  const url = options.server ?? `ws://localhost:${localPortOf(options, environment.system)}`;
  const proxy = options.server && options.proxy;
  const connection = new Connection(await routeTo(url, proxy), HEARTBEAT_MS, () => {});
  await connection.opened;
  return {
    url,
    isOnThisComputer: !proxy && (isThisComputer(url) || isOwnAddress(new URL(url).hostname, environment)),
    async request(request) {
      const asked = connection.request(request, "ok");
      const reply = await (LONG_REQUESTS.includes(request.type) ? asked : within(COMMAND_TIMEOUT_MS, asked));
      if (!reply) throw new Error(noAnswer(url, COMMAND_TIMEOUT_MS));
      return reply.result;
    },
    close: () => connection.close(),
  };
}

/** A server may listen on one address of this computer's, and not on `localhost`. */
function isOwnAddress(hostname: string, { networkInterfaces }: Environment): boolean {
  if (isIPv4(hostname) && hostname.startsWith("127.")) return true;
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return own.some(({ address }) => hostname === address || hostname === `[${address}]`);
}

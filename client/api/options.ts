import type { RequestError } from "./errors.js";

/** Whether requests are getting through. `delayed` is connected, but waiting because the server asked. */
export type ConnectionStatus = "connected" | "delayed" | "reconnecting" | "closed";

/** How to reach a server, and who to be there. */
export interface ClientOptions {
  /** `host`, `host:port`, or a `ws`, `wss`, `http` or `https` URL; `localhost` by default. */
  server?: string;
  /** An HTTP proxy to connect through, as `http://[USER:PASSWORD@]HOST:PORT` or with `https`. Node only. */
  proxy?: string;
  name?: string;
  /** The player's secret. Without one the server makes a new player; keep `client.token` to come back. */
  token?: string;
  /** Called when nothing listens at the address, before one more try: a chance to start a server. Node only. */
  whenRefused?: () => Promise<void>;
  /** A server that is silent for two to three times this long is taken to be gone; 5000 by default. */
  heartbeatMs?: number;
  /**
   * If connecting or a request takes this long, the client closes, and they reject with a `ConnectionError`. A review
   * has twenty times as long. By default it waits for as long as it takes.
   */
  timeoutMs?: number;
  /**
   * Told of every change of status, even before `Client.connect` resolves. With `delayed` comes the refusal that is
   * being waited out: its `storeDown` tells a store that is down from a server that is busy. `delayed` is told again
   * if one of those gives way to the other.
   */
  onStatus?: (status: ConnectionStatus, refusal?: RequestError) => void;
  /**
   * Called each time a socket has opened, just before the token is sent. If it throws, the token is not sent and the
   * client closes: `connect` and every request reject with a `ConnectionError` that has the same message.
   */
  beforeHello?: () => void;
}

/** How a room is followed. */
export interface WatchOptions {
  /** Count as a spectator even where the player has a seat, until this client joins the room or plays in it. */
  readonly spectate?: boolean;
}

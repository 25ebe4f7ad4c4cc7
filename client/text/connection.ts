import type { ConnectionStatus } from "../api/options.js";

/** A change in the state of the connection to a server. */
export interface StatusChange {
  readonly before: ConnectionStatus;
  readonly status: Exclude<ConnectionStatus, "closed">;
  /** Which server it is, such as `Server: ws://localhost:7333`. */
  readonly server: string;
  /** Set if the first connection is being held up because the server's store is down. */
  readonly isDownAtStart: boolean;
}

/** The sentence that announces a change of status. */
export function statusNoticeOf({ before, status, server, isDownAtStart }: StatusChange): string {
  switch (status) {
    case "reconnecting":
      return "The connection was lost. Reconnecting...";
    case "delayed":
      return isDownAtStart ? "The server's store is down. Trying again..." : "The server is busy. Trying again...";
    case "connected":
      return before === "delayed" ? "The server has answered." : `Reconnected. ${server}`;
  }
}

import type { ConnectionStatus } from "../api/session.js";

/** A change in the state of the connection to a server. */
interface StatusChange {
  readonly before: ConnectionStatus;
  readonly status: Exclude<ConnectionStatus, "closed">;
  /** Which server it is, such as `Server: ws://localhost:7333`. */
  readonly server: string;
  /** Whether the status is `delayed` because the server's store is down. */
  readonly isStoreDown: boolean;
}

/** The sentence that announces a change of status. */
export function statusNoticeOf({ before, status, server, isStoreDown }: StatusChange): string {
  switch (status) {
    case "reconnecting":
      return "The connection was lost. Reconnecting...";
    case "delayed":
      return isStoreDown ? "The server's store is down. Retrying..." : "The server is busy. Trying again...";
    case "connected":
      return before === "delayed" ? "The server has answered." : `Reconnected. ${server}`;
  }
}

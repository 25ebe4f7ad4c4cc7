// What is said about which server is in use, and about the connection to it.
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { isRefusal, type RequestError } from "../api/errors.js";
import { isThisComputer } from "../view-models/links.js";

export const NOT_YOUR_SERVER =
  "This server is another user's, or has another store. It keeps your games. To keep them yourself, use a --port of your own.";

/** A server for people: `this computer` and its address, or its host, with the port if that is not the usual one. */
export function serverNameOf(url: string): string {
  const { hostname, host, port } = new URL(url);
  if (isThisComputer(url)) return `this computer (${host})`;
  return port === String(DEFAULT_PORT) ? hostname : host;
}

/** Whether an error is a server's word that it has no such room, game or tournament. */
export function isNotFound(error: unknown): error is RequestError {
  return (["room_not_found", "game_not_found", "tournament_not_found"] as const).some((code) => isRefusal(error, code));
}

/** That refusal, naming the server that was asked. `elsewhere` says how to ask another, such as `add --server`. */
export function notFoundOf({ code, message }: RequestError, url: string, elsewhere: string): string {
  const [, missing, id = ""] = /^(There is no .*?"(.*)")\./.exec(message) ?? [];
  if (!missing) return message;
  const check =
    id.length === 6 || code === "tournament_not_found" ? "Check the code." : "Check the code: it has six characters.";
  const advice = code === "game_not_found" ? "Your history lists their ids." : check;
  return `${missing} on ${serverNameOf(url)}. ${advice} If it is on another server, ${elsewhere}.`;
}

/** Why requests are not being answered. */
export function troubleNoticeOf(status: "reconnecting" | "delayed", isStoreDown: boolean): string {
  if (status === "reconnecting") return "The connection was lost. Reconnecting...";
  return isStoreDown ? "The server's store is down. Retrying..." : "The server is busy. Trying again...";
}

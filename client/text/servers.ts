// What is said about which server is in use.
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { isRefusal, type RequestError } from "../api/errors.js";
import { isThisComputer } from "../game/servers.js";

/** A server for people: `this computer` and its address, or its host, with the port if that is not the usual one. */
export function serverNameOf(url: string): string {
  const { hostname, host, port } = new URL(url);
  if (isThisComputer(url)) return `this computer (${host})`;
  return port === String(DEFAULT_PORT) ? hostname : host;
}

/** Whether an error is a server's word that it has no such room, or no such game. */
export function isNotFound(error: unknown): error is RequestError {
  return isRefusal(error, "room_not_found") || isRefusal(error, "game_not_found");
}

/** That refusal, naming the server that was asked. `elsewhere` says how to ask another, such as `add --server`. */
export function notFoundOf({ code, message }: RequestError, url: string, elsewhere: string): string {
  const [, missing, id = ""] = /^(There is no .*?"(.*)")\./.exec(message) ?? [];
  if (!missing) return message;
  const check = id.length === 6 ? "Check the code." : "Check the code: it has six characters.";
  const advice = code === "room_not_found" ? check : "Your history lists their ids.";
  return `${missing} on ${serverNameOf(url)}. ${advice} If it is on another server, ${elsewhere}.`;
}

import type { RequestOptions } from "node:https";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import { WebSocket } from "ws";
import type { HttpFailure, NetworkFailure, Socket, SocketListener } from "./socket.js";

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
/** Trying every address of a name is what reaches an IPv4 server when `localhost` is `::1` first. */
const TRY_EVERY_ADDRESS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000 };

/** Opens a socket with the `ws` package. */
export function openWebSocket(
  url: string,
  listener: SocketListener<HttpFailure | NetworkFailure>,
  request: RequestOptions = {},
): Socket {
  const options: RequestOptions = { ...TRY_EVERY_ADDRESS, ...request };
  const socket = new WebSocket(url, Object.assign({ maxPayload: MAX_MESSAGE_BYTES }, options));
  socket
    .on("open", () => listener.opened())
    .on("unexpected-response", (_, { statusCode = 0, headers }) => {
      const retryAfterMs = Number(headers["retry-after"]) * 1000 || undefined;
      listener.failed({ kind: "http", status: statusCode, retryAfterMs, location: headers.location });
      socket.terminate();
    })
    .on("error", (error) => listener.failed({ kind: "network", detail: messageOf(error), code: codeOf(error) }))
    .on("message", (data) => listener.message(data.toString()))
    .on("ping", () => listener.controlFrame())
    .on("pong", () => listener.controlFrame())
    .on("close", () => listener.closed());
  return {
    get isOpen(): boolean {
      return socket.readyState === socket.OPEN;
    },
    send: (text) => socket.send(text),
    ping: () => socket.ping(),
    close: () => socket.close(1000),
    terminate: () => socket.terminate(),
  };
}

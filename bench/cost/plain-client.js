import { once } from "node:events";
import WebSocket from "ws";

/** A connection to our server from a loopback address. `ask` resolves with the reply, and rejects with a refusal. */
export async function open(port, localAddress) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`, { localAddress, skipUTF8Validation: true });
  const [[response]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  const waiting = new Map();
  let lastId = 0;
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  const ask = (request) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (reply) => (reply.type === "error" ? reject(new Error(reply.message)) : resolve(reply)));
      socket.send(JSON.stringify({ ...request, id: lastId }));
    });
  return { socket, stream: response.socket, ask };
}

// One kind of client for every server. `state` is what the server last sent, in the peers' form, and `onUpdate` is
// called when it changes. Nothing is applied before the server has answered.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

// Without a global one the Colyseus SDK uses `ws`, as the other clients do.
delete globalThis.WebSocket;
const { Client: ColyseusClient } = await import("@colyseus/sdk");

/** Five moves that fill the board against the peers' computer, and win. Then a rematch. */
export const SCRIPT = [4, 2, 3, 7, 5, undefined];

async function open(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  await once(socket, "open");
  socket.on("error", () => {});
  return { socket, send: (message) => socket.send(JSON.stringify(message)) };
}

/** It sends what our own client does: a greeting with a token, an id on each request, and the guards for a retry. */
async function ours({ port }, roomId) {
  const { socket, send } = await open(port);
  let [id, game, answer] = [0];
  const request = (fields) => send({ ...fields, id: ++id });
  const client = {
    move: (cell) =>
      request({
        type: "move",
        room: client.roomId,
        row: Math.floor(cell / 3),
        col: cell % 3,
        game: game.id,
        ply: game.moves.length,
      }),
    reset: () => request({ type: "rematch", room: client.roomId, game: game.id }),
    ask: (fields) =>
      new Promise((resolve) => {
        answer = resolve;
        request(fields);
      }),
  };
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type === "error") throw new Error(`Refused: ${data}`);
    if (message.type === "room") {
      game = message.room.game;
      client.roomId = message.room.code;
      client.state = {
        version: message.room.version - 1,
        board: [...game.board.join("")].map((symbol) => ".XO".indexOf(symbol)),
        status: game.state.toLowerCase(),
      };
      client.onUpdate?.();
    }
    if (message.id) answer?.(message);
  });
  await client.ask({ type: "hello", name: "Ada", token: randomUUID() });
  await client.ask(roomId ? { type: "watch", room: roomId } : { type: "create", level: "classic" });
  return client;
}

async function bare({ port }, roomId) {
  const { socket, send } = await open(port);
  const client = { move: (cell) => send({ type: "move", cell }), reset: () => send({ type: "reset" }) };
  socket.on("message", (data) => {
    ({ roomId: client.roomId, state: client.state } = JSON.parse(data));
    client.onUpdate?.();
  });
  send({ type: roomId ? "watch" : "create", roomId });
  await once(socket, "message");
  return client;
}

async function colyseus({ port }, roomId) {
  const sdk = new ColyseusClient(`ws://127.0.0.1:${port}`);
  const room = await (roomId ? sdk.joinById(roomId) : sdk.create("game"));
  room.reconnection.enabled = false;
  if (room.state?.version === undefined) await new Promise((resolve) => room.onStateChange.once(resolve));
  const client = {
    roomId: room.roomId,
    state: room.state,
    move: (cell) => room.send("move", { cell }),
    reset: () => room.send("reset"),
  };
  room.onStateChange(() => client.onUpdate?.());
  return client;
}

/** Opens a room and takes its seat, or watches the one that is named. */
export const connect = (server, roomId) => ({ ours, bare, colyseus })[server.protocol](server, roomId);

/** So many clients, fifty at a time. */
export async function connectMany(count, make) {
  const all = [];
  while (all.length < count) {
    const length = Math.min(50, count - all.length);
    all.push(...(await Promise.all(Array.from({ length }, make))));
  }
  return all;
}

/** Resolves when the client has been sent a version. */
export function reach(client, version) {
  return new Promise((resolve) => {
    client.onUpdate = () => client.state.version === version && resolve();
  });
}

/** Takes the script's next step, and checks the answer. Resolves with 1 for a move, and 0 for a rematch. */
export async function step(client) {
  const cell = SCRIPT[client.state.version % SCRIPT.length];
  const answered = reach(client, client.state.version + 1);
  if (cell === undefined) client.reset();
  else client.move(cell);
  await answered;
  const { board, status } = client.state;
  const isRight = cell === undefined ? board[4] === 0 : board[cell] === 1 && (status === "x_won") === (cell === 5);
  if (!isRight) throw new Error(`Wrong board after ${cell ?? "a rematch"}: ${JSON.stringify(client.state)}`);
  return cell === undefined ? 0 : 1;
}

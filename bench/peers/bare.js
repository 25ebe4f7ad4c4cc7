// The floor: bare `ws`, checking and storing nothing.
import { randomUUID } from "node:crypto";
import { WebSocketServer } from "ws";
import { initial, play, reset } from "./game.js";

const AS_TEXT = { binary: false };
const rooms = new Map();
const snapshot = (room) => Buffer.from(JSON.stringify({ type: "state", roomId: room.id, state: room.state }));

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => {
  console.log(`listening on ws://127.0.0.1:${server.address().port}`);
});
server.on("connection", (socket) => {
  let room;
  const broadcast = () => {
    const frame = snapshot(room);
    for (const client of room.clients) client.send(frame, AS_TEXT);
  };
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (room) {
      if (message.type === "move") play(room.state, message.cell);
      else reset(room.state);
      return broadcast();
    }
    room = rooms.get(message.roomId) ?? { id: randomUUID(), state: initial(), clients: new Set() };
    rooms.set(room.id, room);
    room.clients.add(socket);
    socket.send(snapshot(room), AS_TEXT);
  });
  socket.on("error", () => {});
  socket.on("close", () => {
    if (room?.clients.delete(socket) && room.clients.size === 0) rooms.delete(room.id);
  });
});

// Colyseus at its cheapest. Its default 50 ms patch timer caps the rate, and `patchRate = null` starts a 60 Hz timer
// for each room; so the timer is slow, each change is sent at once, and the encoder's buffers are small. It pings as
// seldom as we do, and not every 3 s.
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { freePort } from "../../scripts/rig/free-port.mjs";
import { initial, isLegal, play, reset } from "./game.js";
import { save } from "./saving.js";

Encoder.BUFFER_SIZE = 1024;

const State = schema(
  {
    board: t.array("uint8"),
    status: t.string(),
    version: t.uint32(),
    game: t.uint32(),
    turn: t.string(),
    playerX: t.string(),
    playerO: t.string(),
    createdAt: t.string(),
  },
  "State",
);

class TicTacToe extends Room {
  onCreate() {
    this.state = new State(initial());
    // Without this, a move before the first patch leaves the client with 11 cells.
    this.broadcastPatch();
    this.patchRate = 60_000;
    const broadcast = () => this.broadcastPatch();
    this.onMessage("move", (client, { cell }) => {
      if (client.sessionId !== this.player || !isLegal(this.state, cell)) return client.send("rejected");
      play(this.state, cell);
      save(this.roomId, this.state).then(broadcast);
    });
    this.onMessage("reset", (client) => {
      if (client.sessionId !== this.player) return client.send("rejected");
      reset(this.state);
      save(this.roomId, this.state).then(broadcast);
    });
  }

  onJoin(client) {
    this.player ??= client.sessionId;
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 25_000 }), greet: false });
server.define("game", TicTacToe);
const port = await freePort();
await server.listen(port, "127.0.0.1");
console.log(`listening on ws://127.0.0.1:${port}`);

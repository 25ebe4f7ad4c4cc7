// A process that puts one of the heavy loads on a server: `heavy-client.js PORT LOAD CONNECTIONS`. It says when it starts.
import { setTimeout as sleep } from "node:timers/promises";
import { LOADS } from "./heavy-loads.js";
import { open } from "./plain-client.js";

const ADDRESS = "127.0.0.3";
/** The server's default limits for a connection, less a few requests of the burst for preparing. */
const [BURST, PER_SECOND, MOST_PENDING] = [390, 200, 512];

const [port, name, count] = process.argv.slice(2);

async function greeted(from) {
  const connection = await open(port, from);
  await connection.ask({ type: "hello", token: "the-token-of-the-heavy-player" });
  return connection;
}

let [seeders, shared] = [0];
const site = {
  once: (make) => (shared ??= make()),
  /** Opens rooms from other addresses, which stands for having opened them earlier at the allowed rate. */
  async seed(rooms, request) {
    const connection = await greeted(`127.1.0.${++seeders}`);
    const opened = [];
    while (opened.length < rooms) {
      const { room } = await connection.ask(request);
      await connection.ask({ type: "leave", room: room.code });
      opened.push(room);
    }
    connection.socket.close();
    return opened;
  },
};

/** Sends the whole burst that is allowed, then each second's worth at once. It reads replies, but parses none. */
async function flood({ socket, stream }, frames) {
  const texts = frames.map((frame) => (typeof frame === "function" ? frame : JSON.stringify({ ...frame, id: "!" })));
  let [sent, pending] = [0, 0];
  socket.removeAllListeners("message").on("message", (data) => {
    if (`${data.subarray(0, 40)}${data.subarray(-12)}`.includes('"id":"!"')) pending--;
  });
  for (let allowed = BURST; texts.length > 0; allowed = PER_SECOND) {
    stream.cork();
    for (; allowed > 0 && pending < MOST_PENDING; allowed--) {
      const text = texts[sent++ % texts.length];
      if (typeof text === "function") text(socket, stream);
      else {
        socket.send(text);
        pending++;
      }
    }
    stream.uncork();
    await sleep(1000);
  }
}

process.on("disconnect", () => process.exit());
const prepared = [];
while (prepared.length < Number(count)) {
  const connection = await greeted(ADDRESS);
  prepared.push({ connection, frames: await LOADS[name].prepare(site, connection, prepared.length) });
}
// The rate buckets refill from what preparing took.
await sleep(700);
process.send("started");
for (const { connection, frames } of prepared) void flood(connection, frames);

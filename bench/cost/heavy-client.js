// A process that puts one of the heavy loads on a server: `heavy-client.js PORT ADDRESS LOAD CONNECTIONS`.
// It says when it is prepared, starts on the first message, and answers the second with a count of what it was sent.
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { completeSettings } from "../../server/dist/support/settings.js";
import { LOADS } from "./heavy-loads.js";
import { open } from "./plain-client.js";

const [port, address, name, count] = process.argv.slice(2);
const load = LOADS[name];
const { maxRequestBurst, maxRequestsPerSecond, maxPendingRequests } = completeSettings({ store: ":memory:" });
const tally = { answered: 0, refused: 0 };

const greeting = (player = 0) => ({ type: "hello", token: `the-token-of-heavy-player-${player}` });

async function greeted(from, player) {
  const connection = await open(port, from);
  await connection.ask(greeting(player));
  return connection;
}

let [seeders, shared] = [0];
const site = {
  connections: [],
  once: (make) => (shared ??= make()),
  /** Opens rooms from other addresses, which stands for having opened them earlier at the allowed rate. */
  async seed(rooms, request, { resign, player } = {}) {
    const connection = await greeted(`127.1.0.${++seeders}`, player);
    const opened = [];
    while (opened.length < rooms) {
      const { room } = await connection.ask(request);
      if (resign) await connection.ask({ type: "resign", room: room.code });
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
    const ends = `${data.subarray(0, 40)}${data.subarray(-12)}`;
    if (ends.includes('"id":"!"')) pending--;
    tally[ends.includes('"error"') ? "refused" : "answered"]++;
  });
  for (let allowed = maxRequestBurst - 10; texts.length > 0; allowed = maxRequestsPerSecond) {
    stream.cork();
    for (; allowed > 0 && pending < maxPendingRequests; allowed--) {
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

async function reconnect(frames) {
  for (;;) {
    const connection = await greeted(address);
    const outcomes = await Promise.allSettled(frames.map(connection.ask));
    tally[outcomes.some(({ status }) => status === "rejected") ? "refused" : "answered"]++;
    connection.socket.close();
    await once(connection.socket, "close");
  }
}

/** Asks for some paths in turn, on one socket at a time. */
async function fetchInTurn(paths) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const options = { agent, port, host: "127.0.0.1", localAddress: address, headers: { accept: "text/html" } };
  for (let sent = 0; ; sent++) {
    const [response] = await once(http.get({ ...options, path: paths[sent % paths.length] }), "response");
    await once(response.resume(), "end");
    tally[response.statusCode === 200 ? "answered" : "refused"]++;
  }
}

async function prepare(index) {
  if (load.paths) {
    const paths = await site.once(() => load.paths(port));
    return () => fetchInTurn(paths);
  }
  if (!load.reconnects) site.connections[index] = await greeted(address, load.players === "many" ? index : 0);
  const frames = await load.prepare(site, index);
  return () => (load.reconnects ? reconnect(frames) : flood(site.connections[index], frames));
}

process.on("disconnect", () => process.exit());
const starts = [];
while (starts.length < Number(count)) starts.push(await prepare(starts.length));
// The rate buckets refill from what preparing took.
await sleep(load.paths ? 0 : 700);
process.send("prepared");
await once(process, "message");
for (const start of starts) start();
await once(process, "message");
process.send(tally);

import { nanoid } from "nanoid";
import { Snapshot } from "../../rooms/snapshot.js";
import type { Crowd, PeerListener, Peers } from "../peers.js";
import type { Keys } from "./keys.js";
import { ignore, Line } from "./line.js";
import { CHECK_IN, SHARE_CROWD } from "./scripts.js";

/** The other nodes on one Redis: their news by subscription, their lives by lease. */
export class RedisPeers implements Peers {
  /** The connection that subscribes. */
  readonly news: Line;
  listener: PeerListener | undefined;
  readonly #node = nanoid(12);
  readonly #commands: Line;
  readonly #keys: Keys;
  readonly #channels = new Set<string>();
  #living = "";

  constructor(url: string, commands: Line, keys: Keys) {
    this.#commands = commands;
    this.#keys = keys;
    this.news = new Line(url, {
      prepare: (client) => client.subscribe([keys.nodeChannel + this.#node, ...this.#channels], this.#hear),
      restored: () => this.listener?.missed(),
    });
  }

  listen(listener: PeerListener): void {
    this.listener = listener;
  }

  async subscribe(code: string): Promise<void> {
    const channel = this.#keys.roomChannel + code;
    if (this.#channels.has(channel)) return;
    await this.news.use((client) => client.subscribe(channel, this.#hear));
    this.#channels.add(channel);
  }

  unsubscribe(code: string): void {
    const channel = this.#keys.roomChannel + code;
    if (this.#channels.delete(channel)) this.news.use((client) => client.unsubscribe(channel)).catch(ignore);
  }

  async shareCrowd(code: string, crowd: Crowd): Promise<Crowd[]> {
    const { crowds, nodes, room, roomChannel, nodeChannel } = this.#keys;
    const text = crowd.players.length + crowd.spectators > 0 ? JSON.stringify(crowd) : "";
    const args = [this.#node, text, roomChannel + code, nodeChannel];
    const others = await this.#commands.run<string[]>(SHARE_CROWD, [crowds(code), nodes, room(code)], args);
    return others.map((other) => JSON.parse(other));
  }

  /** This is also the beat that keeps the node's lease. */
  async shareOutage(endedAt: number): Promise<number> {
    this.news.requireUp();
    const { nodes, outage, nodeChannel } = this.#keys;
    const args = [this.#node, String(endedAt), String(Date.now()), nodeChannel];
    const [latest, wasDropped, ids] = await this.#commands.run<[number, number, string[]]>(
      CHECK_IN,
      [nodes, outage],
      args,
    );
    const living = ids.sort().join();
    if (wasDropped || living !== this.#living) this.listener?.nodesChanged();
    this.#living = living;
    return latest;
  }

  readonly #hear = (message: string, channel: string): void => {
    const code = channel.slice(this.#keys.roomChannel.length);
    const [kind, detail = ""] = message.split(" ", 2);
    const read = (): Snapshot => Snapshot.fromStored(message.slice(`${kind} ${detail} `.length));
    if (kind === "room") this.listener?.changed(code, Number(detail), read);
    else if (kind === "closed") this.listener?.closed(code, detail);
    else if (kind === "crowd") this.listener?.crowdChanged(code);
  };
}

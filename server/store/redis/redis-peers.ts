import { nanoid } from "nanoid";
import type { Room } from "../../model/room.js";
import type { NodePresence, PeerListener, Peers } from "../peers.js";
import { fromStored } from "../stored-room.js";
import { ignore, RedisConnection } from "./connection.js";
import type { Keys } from "./keys.js";
import { CHECK_IN, SHARE_PRESENCE } from "./scripts.js";

/** The other nodes on one Redis. Their changes arrive by subscription, and each holds a lease while it runs. */
export class RedisPeers implements Peers {
  /** The connection that subscribes. */
  readonly subscriber: RedisConnection;
  #listener: PeerListener | undefined;
  readonly #node = nanoid(12);
  readonly #commands: RedisConnection;
  readonly #keys: Keys;
  readonly #channels = new Set<string>();
  #living = "";

  constructor(url: string, commands: RedisConnection, keys: Keys) {
    this.#commands = commands;
    this.#keys = keys;
    this.subscriber = new RedisConnection(url, {
      prepare: (client) => client.subscribe([keys.nodeChannel + this.#node, ...this.#channels], this.#onMessage),
      restored: () => this.noteReconnection(),
    });
  }

  listen(listener: PeerListener): void {
    this.#listener = listener;
  }

  /** Either connection may have lost updates while it was down. */
  noteReconnection(): void {
    this.#listener?.missed();
  }

  async subscribe(code: string): Promise<void> {
    const channel = this.#keys.roomChannel + code;
    if (this.#channels.has(channel)) return;
    await this.subscriber.use((client) => client.subscribe(channel, this.#onMessage));
    this.#channels.add(channel);
  }

  unsubscribe(code: string): void {
    const channel = this.#keys.roomChannel + code;
    if (this.#channels.delete(channel)) this.subscriber.use((client) => client.unsubscribe(channel)).catch(ignore);
  }

  async sharePresence(code: string, own: NodePresence): Promise<NodePresence[]> {
    const { presence, nodes, room, roomChannel, nodeChannel } = this.#keys;
    const text = own.players.length + own.spectators > 0 ? JSON.stringify(own) : "";
    const args = [this.#node, text, roomChannel + code, nodeChannel];
    const others = await this.#commands.run<string[]>(SHARE_PRESENCE, [presence(code), nodes, room(code)], args);
    return others.map((other) => JSON.parse(other));
  }

  /** This is also what renews the node's lease. */
  async shareOutage(endedAt: number): Promise<number> {
    this.subscriber.requireUp();
    const { nodes, outage, nodeChannel } = this.#keys;
    const args = [this.#node, String(endedAt), String(Date.now()), nodeChannel];
    const [latest, wasDropped, ids] = await this.#commands.run<[number, number, string[]]>(
      CHECK_IN,
      [nodes, outage],
      args,
    );
    const living = ids.sort().join();
    if (wasDropped || living !== this.#living) this.#listener?.nodesChanged();
    this.#living = living;
    return latest;
  }

  readonly #onMessage = (message: string, channel: string): void => {
    const code = channel.slice(this.#keys.roomChannel.length);
    const [kind, detail = ""] = message.split(" ", 2);
    const decode = (): Room => fromStored(message.slice(`${kind} ${detail} `.length));
    if (kind === "room") this.#listener?.changed(code, Number(detail), decode);
    else if (kind === "closed") this.#listener?.closed(code, detail);
    else if (kind === "crowd") this.#listener?.presenceChanged(code);
  };
}

import type { ConnectedPlayer } from "@tictactoe/shared/protocol/admin";
import type { Follower } from "../live/follower.js";
import type { AdminQuestion, Peers } from "../store/peers.js";

const PAGE_SIZE = 500;

/** Who is connected, on any node. A connection counts from its first request as a player. */
export class ConnectedPlayers {
  readonly #peers: Peers;
  readonly #connections = new Set<Follower>();
  /** What each connection was following when its player was erased. */
  readonly #followedWhenErased = new WeakMap<Follower, ReadonlySet<string>>();

  constructor(peers: Peers) {
    this.#peers = peers;
  }

  add(connection: Follower): void {
    this.#connections.add(connection);
  }

  delete(connection: Follower): void {
    this.#connections.delete(connection);
  }

  /** One page of all the nodes' players, by id. `after` is the `next` of the page before. */
  async page(after = ""): Promise<{ players: ConnectedPlayer[]; next?: string; silentNodes: number }> {
    const { players: others, silentNodes } = await this.#peers.askOthers({ after });
    const players = firstPage([...this.answer({ after }), ...others], after);
    const last = players[PAGE_SIZE - 1];
    return { players, next: last && keyOf(last), silentNodes };
  }

  /** Stops listing an erased player on every node, until they next make a request. */
  async forget(playerId: string): Promise<void> {
    this.answer({ erased: playerId });
    await this.#peers.askOthers({ erased: playerId });
  }

  /** Whether a connection was following a tournament when its player was erased. */
  wasErasedFrom(connection: Follower, code: string): boolean {
    return this.#followedWhenErased.get(connection)?.has(code) ?? false;
  }

  /** This node's part in `page` or `forget`. */
  answer(question: AdminQuestion): ConnectedPlayer[] {
    if ("erased" in question) {
      for (const each of this.#connections) {
        if (each.player.id !== question.erased) continue;
        this.#followedWhenErased.set(each, new Set(each.following));
        this.delete(each);
      }
      return [];
    }
    const open = [...this.#connections].filter(({ isOpen }) => isOpen);
    const rows = open.map(({ player: { id, name }, address }) => ({ id, name, address, connections: 1 }));
    return firstPage(rows, question.after);
  }
}

/** The first rows after a key, with those of one player, address and name added together. */
function firstPage(rows: readonly ConnectedPlayer[], after: string): ConnectedPlayer[] {
  const byKey = new Map<string, ConnectedPlayer>();
  for (const row of rows) {
    const key = keyOf(row);
    if (key > after) byKey.set(key, { ...row, connections: row.connections + (byKey.get(key)?.connections ?? 0) });
  }
  const keys = [...byKey.keys()].sort().slice(0, PAGE_SIZE);
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

function keyOf({ id, address, name }: ConnectedPlayer): string {
  return `${id} ${address} ${name}`;
}

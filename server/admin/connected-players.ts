import { type ConnectedPlayer, connectedPlayerSchema } from "@tictactoe/shared/protocol/admin";
import * as z from "zod";
import type { Follower } from "../core/followers.js";
import type { Answers, OtherNodes } from "../core/other-nodes.js";
import { Refusal } from "../support/errors.js";
import type { TournamentServices } from "../tournaments/tournaments.js";
import type { AdminAccess } from "./access.js";

const PAGE_SIZE = 500;

/** What the host's requests work with, which includes all that the others do. */
export interface AdminServices extends TournamentServices {
  readonly connected: ConnectedPlayers;
  readonly adminAccess: AdminAccess;
}

/** Who is connected, on any node. A connection counts from its first request as a player. */
export class ConnectedPlayers {
  /** Those on this node. */
  readonly here = new Set<Follower>();
  /** What each connection was following when its player was erased. */
  readonly #followedWhenErased = new WeakMap<Follower, ReadonlySet<string>>();
  readonly #askForPage: (after: string) => Promise<Answers<ConnectedPlayer[]>>;
  /** Stops listing an erased player on every node, until they next make a request. */
  readonly forget: (playerId: string) => Promise<unknown>;

  constructor(otherNodes: OtherNodes) {
    this.#askForPage = otherNodes.question("players", connectedPlayerSchema.array(), (after) => this.#ownPage(after));
    this.forget = otherNodes.question("erased", z.null(), (playerId) => this.#forgetHere(playerId));
  }

  /** One page of all the nodes' players, by id. `after` is the `next` of the page before. */
  async page(after = ""): Promise<{ players: ConnectedPlayer[]; next?: string; silentNodes: number }> {
    const { answers, silentNodes } = await this.#askForPage(after);
    const players = firstPage(answers.flat(), after);
    const last = players[PAGE_SIZE - 1];
    return { players, next: last && keyOf(last), silentNodes };
  }

  /** A client enters its tournament again after each game, which would put an erased name straight back. */
  refuseIfErased(connection: Follower, code: string): void {
    if (!this.#followedWhenErased.get(connection)?.has(code)) return;
    throw new Refusal("not_allowed", `The server's host has removed you from ${code}.`);
  }

  #forgetHere(playerId: string): null {
    for (const each of this.here) {
      if (each.player.id !== playerId) continue;
      this.#followedWhenErased.set(each, new Set(each.following));
      this.here.delete(each);
    }
    return null;
  }

  #ownPage(after: string): ConnectedPlayer[] {
    const open = [...this.here].filter(({ isOpen }) => isOpen);
    const rows = open.map(({ player: { id, name }, address }) => ({ id, name, address, connections: 1 }));
    return firstPage(rows, after);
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

import { Account, AccountGroup, FairQueue } from "../support/fair-queue.js";

/** Whose share of the pool a search comes out of. */
export interface Owner {
  /** Missing for a search that the player did not ask for on this node. All those share as one address. */
  readonly address: string | undefined;
  readonly playerId: string;
}

/** A search, as the queue sees it. */
export interface Owned {
  readonly owner: Owner;
}

interface PlayerShare<Search> {
  readonly account: Account<Search>;
  /** Running or waiting. */
  searches: number;
}

interface AddressShare<Search> {
  readonly group: AccountGroup<Search>;
  readonly players: Map<string, PlayerShare<Search>>;
  /** Those of `players` who have a search. */
  activePlayers: number;
}

/** The searches that are running or waiting. The pool is split between addresses, their players, and their searches. */
export class SearchQueue<Search extends Owned> {
  readonly #order = new FairQueue<Search>();
  readonly #waiting = new Set<Search>();
  readonly #addresses = new Map<string | undefined, AddressShare<Search>>();
  #activeAddresses = 0;
  #size = 0;

  get size(): number {
    return this.#size;
  }

  get waiting(): ReadonlySet<Search> {
    return this.#waiting;
  }

  /** Each of an owner's searches is due one part in this many of the pool, counting `extra` that are not added yet. */
  partsFor({ address, playerId }: Owner, extra = 0): number {
    const share = this.#addresses.get(address);
    const players = share?.activePlayers ?? 0;
    const searches = share?.players.get(playerId)?.searches ?? 0;
    return (this.#activeAddresses + (players ? 0 : 1)) * (players + (searches ? 0 : 1)) * (searches + extra);
  }

  /** The newest of the waiting searches that are due least, if that is less than a new one of this owner's would be. */
  lessDeservingThan(owner: Owner): Search | undefined {
    let most = this.partsFor(owner, 1) + 1;
    let found: Search | undefined;
    for (const search of this.#waiting) {
      const parts = this.partsFor(search.owner);
      if (parts < most) continue;
      most = parts;
      found = search;
    }
    return found;
  }

  add(search: Search): void {
    const [address, player] = this.#sharesOf(search.owner);
    if (player.searches++ === 0 && address.activePlayers++ === 0) this.#activeAddresses++;
    this.#size++;
    this.#waiting.add(search);
    this.#order.add(player.account, search);
  }

  /** Takes the waiting search whose owner has had least time. It counts as running until it is removed. */
  startNext(): Search | undefined {
    for (let next = this.#order.take(); next; next = this.#order.take()) {
      // One that was removed while it waited is still in the order.
      if (this.#waiting.delete(next.item)) return next.item;
    }
    return undefined;
  }

  /** Removes a search that has ended or been turned away, and charges its owner for the time that it ran. */
  remove(search: Search, ranMs: number): void {
    const [address, player] = this.#sharesOf(search.owner);
    player.account.charge(ranMs);
    if (--player.searches === 0 && --address.activePlayers === 0) this.#activeAddresses--;
    this.#waiting.delete(search);
    this.#size--;
    this.#dropIdleShares();
  }

  #sharesOf(owner: Owner): [AddressShare<Search>, PlayerShare<Search>] {
    const address: AddressShare<Search> = this.#addresses.get(owner.address) ?? {
      group: new AccountGroup(),
      players: new Map(),
      activePlayers: 0,
    };
    const player = address.players.get(owner.playerId) ?? { account: new Account(address.group), searches: 0 };
    this.#addresses.set(owner.address, address);
    address.players.set(owner.playerId, player);
    return [address, player];
  }

  /** Drops those who have no search and no debt. Once the pool is idle, nobody has a debt. */
  #dropIdleShares(): void {
    if (this.size === 0) this.#addresses.clear();
    for (const [key, { group, players, activePlayers }] of this.#addresses) {
      if (activePlayers === 0 && !this.#order.isInDebt(group)) this.#addresses.delete(key);
      for (const [id, { account, searches }] of players) {
        if (searches === 0 && !group.accounts.isInDebt(account)) players.delete(id);
      }
    }
  }
}

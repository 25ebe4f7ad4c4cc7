/** Members in order of what they have used, least first. This is start-time fair queueing. */
class Ranking<Member extends { used: number }> {
  /** The next is last. `used` is what the member had used when it was placed. */
  readonly #places: { readonly member: Member; readonly used: number }[] = [];
  /** What the member that was served last had used. Nobody starts below it, so being idle saves nothing up. */
  #floor = 0;

  get isEmpty(): boolean {
    return this.#places.length === 0;
  }

  isInDebt(member: Member): boolean {
    return member.used > this.#floor;
  }

  /** Places a member behind all who have used no more. */
  add(member: Member): void {
    member.used = Math.max(member.used, this.#floor);
    let [low, high] = [0, this.#places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#places[middle]?.used ?? 0) > member.used) low = middle + 1;
      else high = middle;
    }
    this.#places.splice(low, 0, { member, used: member.used });
  }

  take(): Member | undefined {
    for (let place = this.#places.pop(); place; place = this.#places.pop()) {
      if (place.member.used === place.used) return this.serve(place.member);
      // It was charged while it waited.
      this.add(place.member);
    }
    return undefined;
  }

  serve(member: Member): Member {
    this.#floor = member.used = Math.max(member.used, this.#floor);
    return member;
  }
}

/** The accounts of one address, which together get one share. */
export class AccountGroup<Item> {
  used = 0;
  readonly accounts = new Ranking<Account<Item>>();
}

/** What one connection or player has used, and what it has waiting. */
export class Account<Item> {
  used = 0;
  readonly waiting: Item[] = [];

  constructor(readonly group: AccountGroup<Item>) {}

  charge(cost: number): void {
    this.used += cost;
    this.group.used += cost;
  }
}

/** A queue that serves the group that has been charged least, and within it the account that has been charged least. */
export class FairQueue<Item> {
  readonly #groups = new Ranking<AccountGroup<Item>>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(account: Account<Item>, item: Item): void {
    const { group } = account;
    if (group.accounts.isEmpty) this.#groups.add(group);
    if (account.waiting.push(item) === 1) group.accounts.add(account);
    this.#size++;
  }

  /** Removes the item that is next. One account's items come in the order added. */
  take(): { account: Account<Item>; item: Item } | undefined {
    const account = this.#groups.take()?.accounts.take();
    const item = account?.waiting.shift();
    if (!account || item === undefined) return undefined;
    const { group } = account;
    if (account.waiting.length > 0) group.accounts.add(account);
    if (!group.accounts.isEmpty) this.#groups.add(group);
    this.#size--;
    return { account, item };
  }

  /** Notes that an account is served while the queue is empty, so that what it uses then is not held against it later. */
  bypass(account: Account<Item>): void {
    this.#groups.serve(account.group).accounts.serve(account);
  }

  /** Whether a group has had more than its share, so that forgetting it would be to its gain. */
  isInDebt(group: AccountGroup<Item>): boolean {
    return this.#groups.isInDebt(group);
  }
}

interface Entry<Value> {
  readonly key: string;
  value: Value;
  older: Entry<Value> | undefined;
  newer: Entry<Value> | undefined;
}

/**
 * A map in order of last change that can be read from either end. A `Map` can be read only from its oldest, and moving
 * the same key to its end again and again takes 15 µs a time among 20,000.
 */
export class RecencyMap<Value> {
  readonly #entries = new Map<string, Entry<Value>>();
  #oldest: Entry<Value> | undefined;
  #newest: Entry<Value> | undefined;

  get(key: string): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Sets a key's value, and makes it the newest. */
  set(key: string, value: Value): void {
    let entry = this.#entries.get(key);
    if (entry) this.#unlink(entry);
    else {
      entry = { key, value, older: undefined, newer: undefined };
      this.#entries.set(key, entry);
    }
    entry.value = value;
    entry.older = this.#newest;
    entry.newer = undefined;
    if (this.#newest) this.#newest.newer = entry;
    else this.#oldest = entry;
    this.#newest = entry;
  }

  delete(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#unlink(entry);
    this.#entries.delete(key);
  }

  *oldestFirst(): Generator<[string, Value]> {
    for (let entry = this.#oldest; entry; entry = entry.newer) yield [entry.key, entry.value];
  }

  *newestFirst(): Generator<[string, Value]> {
    for (let entry = this.#newest; entry; entry = entry.older) yield [entry.key, entry.value];
  }

  #unlink({ older, newer }: Entry<Value>): void {
    if (older) older.newer = newer;
    else this.#oldest = newer;
    if (newer) newer.older = older;
    else this.#newest = older;
  }
}

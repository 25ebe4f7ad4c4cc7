import type { ZodType } from "zod";
import type { PeerListener, Peers } from "../store/peers.js";
import type { Row, ValueKind, Versioned } from "../store/store.js";
import { parseValue } from "../support/json.js";
import type { Hub } from "./hub.js";

/** A hub of any kind. */
type AnyHub = Pick<Hub<Versioned>, "adopt" | "adoptClosing" | "reloadAll"> & {
  readonly live: ReadonlyMap<string, { mustReload: boolean }>;
};

/** What all the nodes answered, this one last, and how many did not in time. */
export interface Answers<Answer> {
  readonly answers: readonly Answer[];
  readonly silentNodes: number;
}

/** Passes what other nodes do to this node's followers, and puts questions to them. */
export class OtherNodes implements PeerListener {
  readonly #peers: Peers;
  readonly #answerers = new Map<string, (argument: string) => unknown>();
  #hubs: Partial<Record<ValueKind, AnyHub>> = {};
  /** How often updates have been missed, and how many of those times a reload has made up for. */
  #misses = 0;
  #missesMadeUp = 0;
  presenceChanged: PeerListener["presenceChanged"] = () => {};

  constructor(peers: Peers) {
    this.#peers = peers;
  }

  /** Starts to pass updates on. */
  listen(hubs: Record<ValueKind, AnyHub>, onPresence: PeerListener["presenceChanged"]): void {
    this.#hubs = hubs;
    this.presenceChanged = onPresence;
    this.#peers.listen(this);
  }

  /** Defines a question by how a node answers it. Returns the function that puts it to every node. */
  question<Answer>(
    name: string,
    schema: ZodType<Answer>,
    answer: (argument: string) => Answer,
  ): (argument?: string) => Promise<Answers<Answer>> {
    this.#answerers.set(name, answer);
    return async (argument = "") => {
      const { asked, answers } = await this.#peers.ask(`${name} ${argument}`);
      const others = answers.map((json) => parseValue(json, schema)).filter((each) => each !== undefined);
      return { answers: [...others, answer(argument)], silentNodes: Math.max(0, asked - others.length) };
    };
  }

  answer(question: string): string {
    const [name = ""] = question.split(" ", 1);
    return JSON.stringify(this.#answerers.get(name)?.(question.slice(name.length + 1)) ?? null);
  }

  changed(kind: ValueKind, row: Row): void {
    this.#hubs[kind]?.adopt(row);
  }

  closed(code: string, reason: string): void {
    for (const hub of Object.values(this.#hubs)) hub.adoptClosing(code, reason);
  }

  missed(): void {
    this.#misses++;
    for (const hub of Object.values(this.#hubs)) for (const live of hub.live.values()) live.mustReload = true;
  }

  /** Whether some followers may not have the latest version of what they follow. */
  get isBehind(): boolean {
    return this.#missesMadeUp < this.#misses;
  }

  /** Reloads everything that is followed, if updates were missed. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    if (!this.isBehind) return;
    const misses = this.#misses;
    for (const hub of Object.values(this.#hubs)) await hub.reloadAll();
    this.#missesMadeUp = misses;
    this.presenceChanged();
  }
}

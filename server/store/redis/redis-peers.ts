import { nanoid } from "nanoid";
import { parseValue } from "../../support/json.js";
import {
  MOST_OUTAGES,
  type NodePresence,
  outageSchema,
  type PeerListener,
  type Peers,
  presenceSchema,
  type Report,
  type Stay,
  type StoreState,
  staySchema,
} from "../peers.js";
import { ignore, type RedisClient, RedisConnection } from "./connection.js";
import { exists, type Keyspace } from "./keyspace.js";
import { CHECK_IN, SHARE_PRESENCE } from "./scripts.js";

/** A node's followers are taken to have left it after this much silence, which is longer than a client waits. */
const SILENCE_MS = 20_000;

const STAYS = staySchema.array();

type CheckInReply = [
  wallTime: number,
  gameTime: number,
  storeAliveAt: number,
  wasUnknown: number,
  others: [id: string, aliveAt: string, subscriptions: number][],
  outages: string[],
  nextClock: [code?: string, time?: string],
];

/** This node among the others on one Redis. Their changes arrive by subscription. */
export class RedisPeers implements Peers {
  /** The connection that subscribes. */
  readonly subscriber: RedisConnection;
  #listener: PeerListener | undefined;
  readonly node = nanoid(12);
  readonly #space: Keyspace;
  readonly #poll = new Poll();
  readonly #channels = new Set<string>();
  /** As of the last check-in: the nodes that serve, and those that hang. */
  #serving = "";
  #silent: string[] = [];
  #heardAt = 0;

  constructor(url: string, space: Keyspace) {
    this.#space = space;
    const ownChannels = [space.keys.nodeChannel + this.node, space.keys.questionChannel];
    this.subscriber = new RedisConnection(url, {
      prepare: (client) => client.subscribe([...ownChannels, ...this.#channels], this.#onMessage),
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

  /**
   * Reconnects the subscriber unless it is on the same Redis as a new connection for commands. After a failover it would
   * stay on the old primary, which still answers it, and the other nodes would take this one for dead.
   */
  async moveSubscriberTo(client: RedisClient): Promise<void> {
    const channel = this.#space.keys.nodeChannel + this.node;
    if (!(await client.pubSubNumSub(channel))[channel]) this.subscriber.reconnect();
  }

  async subscribe(code: string): Promise<void> {
    const channel = this.#space.keys.roomChannel + code;
    if (this.#channels.has(channel)) return;
    await this.subscriber.use((client) => client.subscribe(channel, this.#onMessage));
    this.#channels.add(channel);
  }

  unsubscribe(code: string): void {
    const channel = this.#space.keys.roomChannel + code;
    if (this.#channels.delete(channel)) this.subscriber.use((client) => client.unsubscribe(channel)).catch(ignore);
  }

  async sharePresence(code: string, own: NodePresence): Promise<NodePresence[]> {
    const { presence, nodes, room, roomChannel, nodeChannel } = this.#space.keys;
    const text = own.players.length + own.spectators > 0 ? JSON.stringify(own) : "";
    const args = [this.node, text, roomChannel + code, nodeChannel];
    const hash = [presence(code), nodes];
    const others = await this.#space.guard({ hash }, () =>
      this.#space.connection.run<[string, string][]>(SHARE_PRESENCE, [...hash, room(code)], args),
    );
    return others
      .filter(([id]) => !this.#silent.includes(id))
      .flatMap(([, json]) => parseValue(json, presenceSchema) ?? []);
  }

  async ask(question: string): ReturnType<Peers["ask"]> {
    this.subscriber.requireUp();
    return this.#poll.ask(async (round) => {
      const message = `${this.node} ${round} ${question}`;
      return (await this.#space.send<number>("PUBLISH", this.#space.keys.questionChannel, message)) - 1;
    });
  }

  async checkIn(report: Report): Promise<StoreState> {
    // A node that hears no updates is not serving, so the check-in also waits for its subscription to answer.
    this.subscriber.requireUp();
    const [state] = await Promise.all([this.#checkIn(report), this.subscriber.use((client) => client.ping())]);
    this.#heardAt = state.gameTime;
    return state;
  }

  async #checkIn(report: Report): Promise<StoreState> {
    const { time, nodes, outages, queues, nodeChannel } = this.#space.keys;
    const clocks = queues.room.clock;
    const json = JSON.stringify({ ...report, outages: report.outages.map((outage) => JSON.stringify(outage)) });
    const args = [this.node, nodeChannel, json, this.#heardAt, MOST_OUTAGES];
    const [wallTime, gameTime, storeAliveAt, wasUnknown, records, reported, [, nextClockAt]] = await this.#space.guard(
      { hash: [time, nodes], zset: [outages, clocks] },
      () => this.#space.connection.run<CheckInReply>(CHECK_IN, [time, nodes, outages, clocks], args),
    );
    const state: StoreState = {
      wallTime,
      gameTime,
      storeAliveAt,
      others: records.map(([id, aliveAt, count]) => ({ id, aliveAt: Number(aliveAt) || 0, isConnected: count > 0 })),
      outages: reported.flatMap((outage) => parseValue(outage, outageSchema) ?? []),
      nextClockAt: nextClockAt === undefined ? undefined : Number(nextClockAt),
    };
    this.#noteNodes(state, wasUnknown === 1);
    return state;
  }

  async staysIn(code: string): Promise<Stay[]> {
    const key = this.#space.keys.stays(code);
    const byNode = await this.#space.guard({ hash: [key] }, () =>
      this.#space.connection.use((redis) => redis.hGetAll(key)),
    );
    return Object.values(byNode).flatMap((json) => parseValue(json, STAYS) ?? []);
  }

  async saveStays(code: string, own: readonly Stay[]): Promise<void> {
    const { stays, room } = this.#space.keys;
    await this.#space.transact([exists(room(code))], [["HSET", stays(code), this.node, JSON.stringify(own)]]);
  }

  /** If this node was unknown, the others may have dropped its followers from their counts. */
  #noteNodes({ others, gameTime }: StoreState, wasUnknown: boolean): void {
    this.#silent = others.filter(({ aliveAt }) => gameTime - aliveAt > SILENCE_MS).map(({ id }) => id);
    const serving = others.filter(({ id, isConnected }) => isConnected && !this.#silent.includes(id));
    const ids = String(serving.map(({ id }) => id).sort());
    if (wasUnknown || ids !== this.#serving) this.#listener?.presenceChanged();
    if (ids !== this.#serving) this.#poll.expectAll();
    this.#serving = ids;
  }

  readonly #onMessage = (message: string, channel: string): void => {
    const { roomChannel, nodeChannel, questionChannel } = this.#space.keys;
    const [first = "", second = ""] = message.split(" ", 2);
    const rest = message.slice(first.length + second.length + 2);
    const code = channel.slice(roomChannel.length);
    if (channel === questionChannel) {
      if (first === this.node) return;
      this.#space.send("PUBLISH", nodeChannel + first, `${second} ${this.#listener?.answer(rest) ?? ""}`).catch(ignore);
    } else if (!channel.startsWith(roomChannel))
      this.#poll.receiveAnswer(Number(first), message.slice(first.length + 1));
    else if (first === "closed") this.#listener?.closed(code, second);
    else if (first === "crowd") this.#listener?.presenceChanged(code);
    else if (first === "room" || first === "tournament") {
      this.#listener?.changed(first, { name: code, version: Number(second), data: rest });
    }
  };
}

const TICK_MS = 250;

/** How long a round waits. It is counted in ticks, so that a stall of this node is not taken for one of another. */
const WAIT_TICKS = 4;

/** Rounds in which this node asks all the others a question. */
class Poll {
  /** The rounds in progress, by number. `check` is called after each answer, once it is known how many to expect. */
  readonly #rounds = new Map<number, { readonly answers: string[]; check?: () => void }>();
  #lastNumber = 0;
  /** After a round that ran out of time: how many nodes were asked, and how many answered. */
  #shortfall: { asked: number; answered: number } | undefined;

  /** `send` puts the question, with its round's number, and returns how many nodes it reached. */
  async ask(send: (round: number) => Promise<number>): ReturnType<Peers["ask"]> {
    const number = ++this.#lastNumber;
    const round: { answers: string[]; check?: () => void } = { answers: [] };
    let timer: NodeJS.Timeout | undefined;
    this.#rounds.set(number, round);
    try {
      const asked = await send(number);
      // A node that hangs stays subscribed. Only the first round waits for it.
      const expected = this.#shortfall?.asked === asked ? this.#shortfall.answered : asked;
      await new Promise<void>((resolve) => {
        let ticks = 0;
        timer = setInterval(() => ++ticks === WAIT_TICKS && resolve(), TICK_MS).unref();
        round.check = () => round.answers.length >= expected && resolve();
        round.check();
      });
      if (round.answers.length < expected) this.#shortfall = { asked, answered: round.answers.length };
      return { asked, answers: round.answers };
    } finally {
      clearInterval(timer);
      this.#rounds.delete(number);
    }
  }

  /** Makes the next round wait for every node, since a new one may have replaced one that hung. */
  expectAll(): void {
    this.#shortfall = undefined;
  }

  receiveAnswer(number: number, answer: string): void {
    const round = this.#rounds.get(number);
    // A node that had hung is answering again.
    if (!round || round.answers.push(answer) > (this.#shortfall?.answered ?? 0)) this.#shortfall = undefined;
    round?.check?.();
  }
}

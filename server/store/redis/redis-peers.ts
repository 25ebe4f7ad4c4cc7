import { nanoid } from "nanoid";
import type { Report, StoreState } from "../../clocks/check-ins.js";
import { MOST_OUTAGES, type Stay } from "../../clocks/outages.js";
import type { Activity } from "../../model/activity.js";
import type { Log } from "../../support/log.js";
import type { AdminAnswers, AdminQuestion, NodePresence, PeerListener, Peers } from "../peers.js";
import { fromStored } from "../stored-room.js";
import { fromStoredTournament } from "../stored-tournament.js";
import { outageSchema, parseValue, presenceSchema, staysSchema } from "../stored-values.js";
import { ActivityPoll } from "./activity-poll.js";
import { AdminPoll } from "./admin-poll.js";
import { ignore, type RedisClient, RedisConnection } from "./connection.js";
import { DamagedKeys } from "./damaged-keys.js";
import type { Keys } from "./keys.js";
import { CHECK_IN, SAVE_STAYS, SHARE_PRESENCE } from "./scripts.js";

/** A node's followers are taken to have left it after this much silence, which is longer than a client waits. */
const SILENCE_MS = 20_000;

const NO_ACTIVITY: Activity = { games: [], waiting: [] };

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
  readonly #commands: RedisConnection;
  readonly #keys: Keys;
  readonly #damaged: DamagedKeys;
  readonly #poll: ActivityPoll;
  readonly #adminPoll: AdminPoll;
  readonly #channels = new Set<string>();
  /** As of the last check-in: the nodes that serve, and those that hang. */
  #serving = "";
  #silent: string[] = [];
  #heardAt = 0;

  constructor(url: string, commands: RedisConnection, keys: Keys, log: Log) {
    this.#commands = commands;
    this.#keys = keys;
    this.#damaged = new DamagedKeys(commands, keys, log);
    this.#poll = new ActivityPoll(this.node, commands, keys, () => this.#listener?.activity() ?? NO_ACTIVITY);
    this.#adminPoll = new AdminPoll(commands, keys.adminChannel, (question) => this.#listener?.answer(question) ?? []);
    const ownChannels = [keys.nodeChannel + this.node, keys.activityChannel, keys.adminChannel];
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
    const channel = this.#keys.nodeChannel + this.node;
    if (!(await client.pubSubNumSub(channel))[channel]) this.subscriber.reconnect();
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
    const args = [this.node, text, roomChannel + code, nodeChannel];
    const hash = [presence(code), nodes];
    const others = await this.#damaged.guard({ hash }, () =>
      this.#commands.run<[string, string][]>(SHARE_PRESENCE, [...hash, room(code)], args),
    );
    return others
      .filter(([id]) => !this.#silent.includes(id))
      .flatMap(([, json]) => parseValue(json, presenceSchema) ?? []);
  }

  async othersActivity(): Promise<Activity[]> {
    this.subscriber.requireUp();
    return this.#poll.ask();
  }

  async askOthers(question: AdminQuestion): Promise<AdminAnswers> {
    this.subscriber.requireUp();
    return this.#adminPoll.ask(question);
  }

  async checkIn(report: Report): Promise<StoreState> {
    // A node that hears no updates is not serving, so the check-in also waits for its subscription to answer.
    this.subscriber.requireUp();
    const [state] = await Promise.all([this.#checkIn(report), this.subscriber.use((client) => client.ping())]);
    this.#heardAt = state.gameTime;
    return state;
  }

  async #checkIn(report: Report): Promise<StoreState> {
    const { time, nodes, outages, clocks, nodeChannel } = this.#keys;
    const json = JSON.stringify({ ...report, outages: report.outages.map((outage) => JSON.stringify(outage)) });
    const args = [this.node, nodeChannel, json, String(this.#heardAt), String(MOST_OUTAGES)];
    const [wallTime, gameTime, storeAliveAt, wasUnknown, records, reported, [, nextClockAt]] =
      await this.#damaged.guard({ hash: [time, nodes], zset: [outages, clocks] }, () =>
        this.#commands.run<CheckInReply>(CHECK_IN, [time, nodes, outages, clocks], args),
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
    const key = this.#keys.stays(code);
    const byNode = await this.#damaged.guard({ hash: [key] }, () => this.#commands.use((redis) => redis.hGetAll(key)));
    return Object.values(byNode).flatMap((json) => parseValue(json, staysSchema) ?? []);
  }

  async saveStays(code: string, own: readonly Stay[]): Promise<void> {
    const { stays, room } = this.#keys;
    const save = () => this.#commands.run(SAVE_STAYS, [stays(code), room(code)], [this.node, JSON.stringify(own)]);
    await this.#damaged.guard({ hash: [stays(code)] }, save);
  }

  /** If this node was unknown, the others may have dropped its followers from their counts. */
  #noteNodes({ others, gameTime }: StoreState, wasUnknown: boolean): void {
    this.#silent = others.filter(({ aliveAt }) => gameTime - aliveAt > SILENCE_MS).map(({ id }) => id);
    const serving = others.filter(({ id, isConnected }) => isConnected && !this.#silent.includes(id));
    const ids = serving
      .map(({ id }) => id)
      .sort()
      .join();
    if (wasUnknown || ids !== this.#serving) this.#listener?.nodesChanged();
    this.#serving = ids;
  }

  readonly #onMessage = (message: string, channel: string): void => {
    if (channel.startsWith(this.#keys.roomChannel)) this.#onRoomMessage(message, channel);
    else if (channel === this.#keys.activityChannel) this.#poll.receiveQuestion(message);
    else if (channel === this.#keys.adminChannel) this.#adminPoll.receive(message);
    else this.#poll.receiveAnswer(message);
  };

  #onRoomMessage(message: string, channel: string): void {
    const code = channel.slice(this.#keys.roomChannel.length);
    const [kind, detail = ""] = message.split(" ", 2);
    const data = () => message.slice(`${kind} ${detail} `.length);
    if (kind === "room") this.#listener?.changed(code, Number(detail), () => fromStored(data()));
    else if (kind === "tournament")
      this.#listener?.tournamentChanged(code, Number(detail), () => fromStoredTournament(data()));
    else if (kind === "closed") this.#listener?.closed(code, detail);
    else if (kind === "crowd") this.#listener?.presenceChanged(code);
  }
}

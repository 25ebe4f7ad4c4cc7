import type { Activity } from "../../model/activity.js";
import { activitySchema, parseValue } from "../stored-values.js";
import { ignore, type RedisConnection } from "./connection.js";
import type { Keys } from "./keys.js";

const TICK_MS = 250;
/** How long a round waits. It is counted in ticks, so that a stall of this node is not taken for one of another. */
const WAIT_TICKS = 4;

interface Round {
  readonly number: number;
  readonly answers: Activity[];
  /** Called after each answer, once it is known how many to expect. */
  check?: () => void;
}

/**
 * Asks the other nodes what their players are doing, and answers when they ask. A node has one round in progress at
 * a time, which all its askers share, so a flood of requests does not become a flood for the other nodes.
 */
export class ActivityPoll {
  readonly #node: string;
  readonly #commands: RedisConnection;
  readonly #keys: Keys;
  readonly #ownActivity: () => Activity;
  #round: Round = { number: 0, answers: [] };
  #current: Promise<unknown> = Promise.resolve();
  #next: Promise<Activity[]> | undefined;
  /** After a round that ran out of time: how many nodes were asked, and how many answered. */
  #shortfall: { asked: number; answered: number } | undefined;

  constructor(node: string, commands: RedisConnection, keys: Keys, ownActivity: () => Activity) {
    this.#node = node;
    this.#commands = commands;
    this.#keys = keys;
    this.#ownActivity = ownActivity;
  }

  /** The answers to a round that starts after this call. */
  ask(): Promise<Activity[]> {
    if (this.#next) return this.#next;
    this.#next = this.#current.then(() => {
      this.#next = undefined;
      return this.#runRound();
    });
    this.#current = this.#next.catch(ignore);
    return this.#next;
  }

  /** Takes `NODE ROUND`, from the channel that all nodes share. */
  receiveQuestion(message: string): void {
    const [asker, round] = message.split(" ", 2);
    if (asker === this.#node) return;
    const answer = `${round} ${JSON.stringify(this.#ownActivity())}`;
    this.#commands.use((redis) => redis.publish(this.#keys.nodeChannel + asker, answer)).catch(ignore);
  }

  /** Takes `ROUND JSON`, from this node's own channel. */
  receiveAnswer(message: string): void {
    const [number = ""] = message.split(" ", 1);
    const activity = parseValue(message.slice(number.length), activitySchema);
    if (!activity) return;
    const { answers, check } = this.#round;
    const isCurrent = Number(number) === this.#round.number;
    if (isCurrent) answers.push(activity);
    // A node that had hung is answering again.
    if (!isCurrent || answers.length > (this.#shortfall?.answered ?? 0)) this.#shortfall = undefined;
    check?.();
  }

  async #runRound(): Promise<Activity[]> {
    const round: Round = { number: this.#round.number + 1, answers: [] };
    this.#round = round;
    const question = `${this.#node} ${round.number}`;
    const asked = Number(await this.#commands.use((redis) => redis.publish(this.#keys.activityChannel, question))) - 1;
    // A node that hangs stays subscribed. Only the first round waits for it.
    const expected = this.#shortfall?.asked === asked ? this.#shortfall.answered : asked;
    await new Promise<void>((resolve) => {
      let ticks = 0;
      const timer = setInterval(() => {
        if (++ticks < WAIT_TICKS) return;
        clearInterval(timer);
        this.#shortfall = { asked, answered: round.answers.length };
        resolve();
      }, TICK_MS).unref();
      round.check = () => {
        if (round.answers.length < expected) return;
        clearInterval(timer);
        resolve();
      };
      round.check();
    });
    return [...round.answers];
  }
}

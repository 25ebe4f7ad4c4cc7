import { setTimeout as sleep } from "node:timers/promises";
import { type ConnectedPlayer, connectedPlayerSchema } from "@tictactoe/shared/protocol/admin";
import { nanoid } from "nanoid";
import * as z from "zod";
import type { AdminAnswers, AdminQuestion } from "../peers.js";
import { parseValue } from "../stored-values.js";
import { ignore, type RedisConnection } from "./connection.js";

const TICK_MS = 10;
/** How long a round waits. It is counted in ticks, so that a stall of this node is not taken for one of another. */
const WAIT_TICKS = 200;

const questionSchema = z.union([z.object({ after: z.string() }), z.object({ erased: z.string() })]);
const messageSchema = z.union([
  z.object({ round: z.string(), question: questionSchema }),
  z.object({ round: z.string(), players: z.array(connectedPlayerSchema) }),
]);

/** Puts `admin`'s questions to the other nodes, and answers theirs, over one channel that all of them hear. */
export class AdminPoll {
  readonly #commands: RedisConnection;
  readonly #channel: string;
  readonly #answer: (question: AdminQuestion) => ConnectedPlayer[];
  /** The answers so far to each of this node's rounds in progress. It hears its own question, and adds an empty one. */
  readonly #rounds = new Map<string, ConnectedPlayer[][]>();

  constructor(commands: RedisConnection, channel: string, answer: (question: AdminQuestion) => ConnectedPlayer[]) {
    this.#commands = commands;
    this.#channel = channel;
    this.#answer = answer;
  }

  async ask(question: AdminQuestion): Promise<AdminAnswers> {
    const round = nanoid();
    const answers: ConnectedPlayer[][] = [];
    this.#rounds.set(round, answers);
    try {
      const asked = await this.#publish({ round, question });
      for (let ticks = 0; answers.length < asked && ticks < WAIT_TICKS; ticks++) await sleep(TICK_MS);
      return { players: answers.flat(), silentNodes: Math.max(0, asked - answers.length) };
    } finally {
      this.#rounds.delete(round);
    }
  }

  receive(text: string): void {
    const message = parseValue(text, messageSchema);
    if (!message) return;
    const { round } = message;
    if ("players" in message) this.#rounds.get(round)?.push(message.players);
    else if (this.#rounds.has(round)) this.#rounds.get(round)?.push([]);
    else this.#publish({ round, players: this.#answer(message.question) }).catch(ignore);
  }

  /** Returns how many nodes were sent it. */
  async #publish(message: z.output<typeof messageSchema>): Promise<number> {
    return Number(await this.#commands.use((redis) => redis.publish(this.#channel, JSON.stringify(message))));
  }
}

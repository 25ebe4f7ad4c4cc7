import { ERROR_CODES } from "@tictactoe/shared/protocol";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

type ProcessUsage = Pick<NodeJS.Process, "cpuUsage" | "memoryUsage">;

const SECONDS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5];
const LAG_SAMPLE_MS = 1000;

/** Metrics in Prometheus' format. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #moveSeconds = this.#histogram("tictactoe_move_seconds", "Time to answer a move, including its commit");
  readonly #commitSeconds = this.#histogram("tictactoe_commit_seconds", "Time for the store to make a change durable");
  readonly #lagSeconds = this.#histogram("tictactoe_event_loop_lag_seconds", "How late a timer fires");
  readonly #moves = this.#counter("tictactoe_moves_total", "Moves stored, the computer's too");
  readonly #games = this.#counter("tictactoe_games_total", "Games finished", "result");
  readonly #errors = this.#counter("tictactoe_errors_total", "Refusals sent", "code");
  readonly #usage: ProcessUsage;
  readonly #lagTimer: NodeJS.Timeout;

  constructor(usage: ProcessUsage) {
    this.#usage = usage;
    for (const result of ["X_WON", "O_WON", "DRAW"]) this.#games.inc({ result }, 0);
    for (const code of ERROR_CODES) this.#errors.inc({ code }, 0);
    let last = performance.now();
    this.#lagTimer = setInterval(() => {
      const now = performance.now();
      this.#lagSeconds.observe(Math.max(0, now - last - LAG_SAMPLE_MS) / 1000);
      last = now;
    }, LAG_SAMPLE_MS).unref();
  }

  /** A room was stored, `ms` after it was handed to the store. `result` is the state of a game that the write ended. */
  saved(ms: number, newMoves: number, result: string | undefined): void {
    this.#commitSeconds.observe(ms / 1000);
    this.#moves.inc(newMoves);
    if (result) this.#games.inc({ result });
  }

  /** A `move` was answered, `ms` after the server started on it. */
  moved(ms: number): void {
    this.#moveSeconds.observe(ms / 1000);
  }

  refused(code: string): void {
    this.#errors.inc({ code });
  }

  /** The text of `/metrics`. `rooms` is NaN while the store does not answer. */
  scrape(connections: number, rooms: number, activeRooms: number): Promise<string> {
    const { user, system } = this.#usage.cpuUsage();
    const readings = new Registry();
    const registers = [readings];
    const gauge = (name: string, help: string, value: number) => new Gauge({ name, help, registers }).set(value);
    gauge("tictactoe_connections", "Open WebSockets", connections);
    gauge("tictactoe_rooms", "Rooms in the store", rooms);
    gauge("tictactoe_active_rooms", "Rooms that have a follower on this node", activeRooms);
    gauge("process_resident_memory_bytes", "Resident memory", this.#usage.memoryUsage.rss());
    new Counter({ name: "process_cpu_seconds_total", help: "CPU time used", registers }).inc((user + system) / 1e6);
    return Registry.merge([this.#registry, readings]).metrics();
  }

  stop(): void {
    clearInterval(this.#lagTimer);
  }

  #histogram(name: string, help: string): Histogram {
    return new Histogram({ name, help, buckets: SECONDS, registers: [this.#registry] });
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name, help, labelNames, registers: [this.#registry] });
  }
}

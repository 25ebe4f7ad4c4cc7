import { ERROR_CODES } from "@tictactoe/shared/protocol";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

/** The figures that are read at the time of a scrape. */
interface Gauges {
  connections: number;
  activeRooms: number;
  /** NaN while the store does not answer. */
  rooms: number;
}

/** What the process has used. Node's `process` fits. */
interface ProcessUsage {
  cpuUsage(): { user: number; system: number };
  readonly memoryUsage: { rss(): number };
}

const SECONDS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5];
const LAG_SAMPLE_MS = 1000;

/** Metrics in Prometheus' format. To keep a move cheap, it only adds to plain counters and arrays, which are read later. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #moveSeconds = this.#histogram("move_seconds", "Time to answer a move, including its commit");
  readonly #commitSeconds = this.#histogram(
    "commit_seconds",
    "Time from handing a change to the store until it is durable",
  );
  readonly #lagSeconds = this.#histogram("event_loop_lag_seconds", "How late a timer fires");
  readonly #lagTimer: NodeJS.Timeout;
  readonly #results: Record<string, number> = { X_WON: 0, O_WON: 0, DRAW: 0 };
  readonly #errors: Record<string, number> = Object.fromEntries(ERROR_CODES.map((code) => [code, 0]));
  #moves = 0;
  /** Timings that the histograms have yet to be given. */
  readonly #pending = { moves: [] as number[], commits: [] as number[] };
  #gauges: Gauges = { connections: 0, activeRooms: 0, rooms: 0 };

  constructor(usage: ProcessUsage) {
    this.#gauge("tictactoe_connections", "Open WebSockets", () => this.#gauges.connections);
    this.#gauge("tictactoe_rooms", "Rooms in the store", () => this.#gauges.rooms);
    this.#gauge("tictactoe_active_rooms", "Rooms that have a follower on this node", () => this.#gauges.activeRooms);
    this.#gauge("process_resident_memory_bytes", "Resident memory", () => usage.memoryUsage.rss());
    this.#counter("process_cpu_seconds_total", "CPU time used", [], () => ({ "": cpuSeconds(usage) }));
    this.#counter("tictactoe_moves_total", "Moves stored, the computer's too", [], () => ({ "": this.#moves }));
    this.#counter("tictactoe_games_total", "Games finished", ["result"], () => this.#results);
    this.#counter("tictactoe_errors_total", "Refusals sent", ["code"], () => this.#errors);

    let last = performance.now();
    this.#lagTimer = setInterval(() => {
      const now = performance.now();
      this.#lagSeconds.observe(Math.max(0, now - last - LAG_SAMPLE_MS) / 1000);
      last = now;
      this.#flushTimings();
    }, LAG_SAMPLE_MS).unref();
  }

  /** A room was stored, `ms` after it was handed to the store. `result` is the state of a game that the write ended. */
  saved(ms: number, newMoves: number, result: string | undefined): void {
    this.#pending.commits.push(ms);
    this.#moves += newMoves;
    if (result) count(this.#results, result);
  }

  /** A `move` was answered, `ms` after the server started on it. */
  moved(ms: number): void {
    this.#pending.moves.push(ms);
  }

  refused(code: string): void {
    count(this.#errors, code);
  }

  /** The text of `/metrics`. */
  scrape(gauges: Gauges): Promise<string> {
    this.#gauges = gauges;
    this.#flushTimings();
    return this.#registry.metrics();
  }

  stop(): void {
    clearInterval(this.#lagTimer);
  }

  #flushTimings(): void {
    for (const ms of this.#pending.moves.splice(0)) this.#moveSeconds.observe(ms / 1000);
    for (const ms of this.#pending.commits.splice(0)) this.#commitSeconds.observe(ms / 1000);
  }

  #histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `tictactoe_${name}`, help, buckets: SECONDS, registers: [this.#registry] });
  }

  #gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.#registry], collect: () => gauge.set(read()) });
  }

  /** `read` gives a count for each value of the label, if there is one. */
  #counter(name: string, help: string, labelNames: [] | [string], read: () => Record<string, number>): void {
    const [label] = labelNames;
    const collect = (): void => {
      counter.reset();
      for (const [value, total] of Object.entries(read())) counter.inc(label ? { [label]: value } : {}, total);
    };
    const counter: Counter = new Counter({ name, help, labelNames, registers: [this.#registry], collect });
  }
}

function count(counts: Record<string, number>, key: string): void {
  counts[key] = (counts[key] ?? 0) + 1;
}

function cpuSeconds(usage: ProcessUsage): number {
  const { user, system } = usage.cpuUsage();
  return (user + system) / 1e6;
}

import type { Clock } from "./clock.js";
import { SearchPool } from "./computer/search-pool.js";
import type { Admission } from "./gateway/admission.js";
import { Gateway } from "./gateway/gateway.js";
import type { HealthChecks } from "./gateway/routes.js";
import { changeContexts } from "./live/change-contexts.js";
import { Hub } from "./live/hub.js";
import { LiveRooms } from "./live/live-rooms.js";
import { Outages } from "./live/outages.js";
import { PeerUpdates } from "./live/peer-updates.js";
import { Presence } from "./live/presence.js";
import { type Repeating, repeat } from "./repeat.js";
import { Coach } from "./services/coach.js";
import { ComputerTurns } from "./services/computer-turns.js";
import { faultLog } from "./services/fault-log.js";
import { Games } from "./services/games.js";
import { History } from "./services/history.js";
import { Lobby } from "./services/lobby.js";
import { NewRooms } from "./services/new-rooms.js";
import { QuickMatch } from "./services/quick-match.js";
import { Seating } from "./services/seating.js";
import { Sweep } from "./services/sweep.js";
import type { Settings } from "./settings.js";
import type { RoomStore } from "./store/room-store.js";
import type { Log } from "./telemetry/log.js";
import { NO_METRICS } from "./telemetry/metrics.js";
import type { PrometheusMetrics } from "./telemetry/prometheus.js";

const SWEEP_MS = 250;
const PRESENCE_MS = 1000;

/** What a node is built on. */
export interface NodeDependencies {
  readonly store: RoomStore;
  readonly settings: Settings;
  readonly admission: Admission;
  readonly clock: Clock;
  readonly log: Log;
  readonly prometheus?: PrometheusMetrics;
}

/** One node: every layer behind the port, put together. */
export class ServerNode implements HealthChecks {
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
  readonly #store: RoomStore;
  readonly #liveRooms: LiveRooms;
  readonly #computer: ComputerTurns;
  readonly #prometheus: PrometheusMetrics | undefined;
  readonly #tasks: Repeating[];
  #isStopping = false;

  constructor({ store, settings, admission, clock, log, prometheus }: NodeDependencies) {
    const metrics = prometheus ?? NO_METRICS;
    const onFault = faultLog(log, clock);

    const liveRooms = new LiveRooms(store.peers);
    const presence = new Presence(store.peers, liveRooms);
    const outages = new Outages(store.peers, clock);
    const newContext = changeContexts(clock);
    const hub = new Hub(liveRooms, { store, clock, newContext, lifetimes: settings, presence, outages, log, metrics });
    const peerUpdates = new PeerUpdates(hub, liveRooms, clock, onFault);
    store.peers.listen(peerUpdates);

    const pool = new SearchPool(settings, onFault);
    const computer = new ComputerTurns(hub, pool, onFault);
    const newRooms = new NewRooms(hub, store, settings.maxRooms);
    const quickMatch = new QuickMatch(hub, store, presence, newRooms);
    const history = new History(store);
    const sweep = new Sweep({ hub, store, clock, settings, outages, quickMatch, computer });
    const services = {
      seating: new Seating({ hub, liveRooms, store, newRooms, quickMatch, computer }),
      games: new Games(hub, store, computer, log),
      lobby: new Lobby(store, clock),
      coach: new Coach(hub, history, pool),
      history,
      presence,
    };

    this.gateway = new Gateway({ services, settings, clock, metrics, onFault }, admission);
    this.onFault = onFault;
    this.#store = store;
    this.#liveRooms = liveRooms;
    this.#computer = computer;
    this.#prometheus = prometheus;
    this.#tasks = [
      repeat(clock, SWEEP_MS, () => peerUpdates.catchUp().then(() => sweep.run()), onFault),
      repeat(clock, PRESENCE_MS, () => presence.announce(), onFault),
      repeat(clock, settings.heartbeatSeconds * 1000, () => this.gateway.heartbeat(), onFault),
    ];
  }

  get storeName(): string {
    return this.#store.name;
  }

  isReady(): Promise<boolean> {
    return this.#store.ping().then(
      () => !this.#isStopping,
      () => false,
    );
  }

  async scrape(): Promise<string | undefined> {
    const rooms = await this.#store.countRooms().catch(() => Number.NaN);
    const connections = this.gateway.connectionCount;
    return this.#prometheus?.scrape({ connections, activeRooms: this.#liveRooms.size, rooms });
  }

  /** Answers and saves the requests in progress, closes every connection, and closes the store. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await Promise.all([this.gateway.close(), this.#computer.stop(), ...this.#tasks.map((task) => task.stop())]);
    this.#prometheus?.stop();
    await this.#store.close();
  }
}

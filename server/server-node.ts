import { SearchPool } from "./computer/search-pool.js";
import { faultLog } from "./fault-log.js";
import type { Admission } from "./gateway/admission.js";
import { Gateway } from "./gateway/gateway.js";
import type { Vitals } from "./gateway/routes.js";
import type { Log } from "./log.js";
import { NO_METRICS } from "./metrics.js";
import type { PrometheusMetrics } from "./prometheus.js";
import { type Repeating, repeat } from "./repeat.js";
import { Coach } from "./rooms/coach.js";
import { ComputerTurns } from "./rooms/computer-turns.js";
import { Hub } from "./rooms/hub.js";
import { PeerNews } from "./rooms/peer-news.js";
import { RoomService } from "./rooms/room-service.js";
import { sweep } from "./rooms/sweep.js";
import type { Settings } from "./settings.js";
import { openStore } from "./store/open-store.js";
import type { RoomStore } from "./store/room-store.js";

const SWEEP_MS = 250;
const PRESENCE_MS = 1000;

/** One node, put together: everything behind the port. */
export class ServerNode implements Vitals {
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
  readonly #hub: Hub;
  readonly #computer: ComputerTurns;
  readonly #figures: PrometheusMetrics | undefined;
  readonly #upkeep: Repeating[];
  #isStopping = false;

  /** Rejects with `StartupError` if the store cannot be used. */
  static async start(settings: Settings, admission: Admission, log: Log): Promise<ServerNode> {
    const prometheus = settings.metrics ? await import("./prometheus.js") : undefined;
    const store = await openStore(settings, log);
    return new ServerNode(store, settings, admission, log, prometheus && new prometheus.PrometheusMetrics());
  }

  private constructor(
    readonly store: RoomStore,
    settings: Settings,
    admission: Admission,
    log: Log,
    figures?: PrometheusMetrics,
  ) {
    const metrics = figures ?? NO_METRICS;
    const onFault = faultLog(log);
    const hub = new Hub(store, settings, log, metrics);
    const news = new PeerNews(hub, onFault);
    store.peers.listen(news);
    const pool = new SearchPool(settings, onFault);
    this.#computer = new ComputerTurns(hub, pool, onFault);
    hub.onSeen = (room) => this.#computer.notice(room);
    const services = { rooms: new RoomService(hub), coach: new Coach(hub, pool), settings, metrics, onFault };
    this.gateway = new Gateway(services, admission);
    this.onFault = onFault;
    this.#hub = hub;
    this.#figures = figures;
    this.#upkeep = [
      repeat(SWEEP_MS, () => news.catchUp().then(() => sweep(hub)), onFault),
      repeat(PRESENCE_MS, () => hub.presence.announce(), onFault),
      repeat(settings.heartbeatSeconds * 1000, () => this.gateway.beat(), onFault),
    ];
  }

  isReady(): Promise<boolean> {
    return this.store.ping().then(
      () => !this.#isStopping,
      () => false,
    );
  }

  async scrape(): Promise<string | undefined> {
    const rooms = await this.store.countRooms().catch(() => Number.NaN);
    return this.#figures?.scrape({
      connections: this.gateway.connectionCount,
      activeRooms: this.#hub.live.size,
      rooms,
    });
  }

  /** Answers and saves the requests in hand, closes every connection, and lets go of the store. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await Promise.all([this.gateway.close(), this.#computer.stop(), ...this.#upkeep.map((task) => task.stop())]);
    this.#figures?.stop();
    await this.store.close();
  }
}

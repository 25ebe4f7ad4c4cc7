import { Admin } from "./admin/admin.js";
import { ConnectedPlayers } from "./admin/connected-players.js";
import { CheckIns } from "./clocks/clocks.js";
import { describeFailure, NodeHealth } from "./clocks/node-health.js";
import { Stays } from "./clocks/stays.js";
import { SearchPool } from "./computer/search-pool.js";
import { PeerUpdates } from "./core/other-nodes.js";
import { AdminAccess } from "./gateway/admin-access.js";
import type { Admission } from "./gateway/admission.js";
import type { Services } from "./gateway/dispatch.js";
import { Gateway } from "./gateway/gateway.js";
import type { HealthChecks } from "./gateway/routes.js";
import { changeContexts } from "./live/change-contexts.js";
import { LiveRooms } from "./live/live-rooms.js";
import { LiveTournament } from "./live/live-tournament.js";
import { LiveValues } from "./live/live-values.js";
import { RoomHub } from "./live/room-hub.js";
import { StoreTime } from "./live/store-time.js";
import { TournamentHub } from "./live/tournament-hub.js";
import { Coach } from "./rooms/coach.js";
import { ComputerTurns } from "./rooms/computer-turns.js";
import { Games } from "./rooms/games.js";
import { History } from "./rooms/history.js";
import { Lobby } from "./rooms/lobby.js";
import { Presence } from "./rooms/presence.js";
import { Seating } from "./rooms/seating.js";
import { ClockSweep } from "./services/clock-sweep.js";
import { ExpirySweep } from "./services/expiry-sweep.js";
import { faultLog } from "./services/fault-log.js";
import { NewRooms } from "./services/new-rooms.js";
import { QuickMatch } from "./services/quick-match.js";
import { TournamentSweep } from "./services/tournament-sweep.js";
import type { RoomStore } from "./store/room-store.js";
import { oncePerTurn } from "./support/batches.js";
import type { Clock } from "./support/clock.js";
import type { Log } from "./support/log.js";
import { NO_METRICS } from "./support/metrics.js";
import type { PrometheusMetrics } from "./support/prometheus.js";
import { type Delay, type Repeating, repeat } from "./support/repeat.js";
import type { Settings } from "./support/settings.js";
import { Tournaments } from "./tournaments/handlers.js";
import { TournamentResults } from "./tournaments/results.js";

const CATCH_UP_MS = 250;
const PRESENCE_MS = 1000;
/** How long stopping waits for work in progress. After that the store is closed, which fails whatever waits for it. */
const STOP_WAIT_MS = 3000;

/** What a node is built on. */
interface NodeDependencies {
  readonly store: RoomStore;
  readonly settings: Settings;
  readonly admission: Admission;
  readonly clock: Clock;
  readonly log: Log;
  readonly prometheus?: PrometheusMetrics;
}

/** One node: every layer behind the port, put together. */
export class ServerNode implements HealthChecks {
  readonly services: Services;
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
  readonly #with: NodeDependencies;
  readonly #liveRooms: LiveRooms;
  readonly #health: NodeHealth;
  readonly #checkIns: CheckIns;
  readonly #peerUpdates: PeerUpdates;
  readonly #computer: ComputerTurns;
  readonly #clockSweep: ClockSweep;
  readonly #expirySweep: ExpirySweep;
  readonly #tournamentSweep: TournamentSweep;
  readonly #results: TournamentResults;
  #tasks: Repeating[] = [];
  #isStopping = false;

  constructor(dependencies: NodeDependencies) {
    const { store, settings, admission, clock, log, prometheus } = dependencies;
    const metrics = prometheus ?? NO_METRICS;
    const onFault = faultLog(log, clock);
    const lifetimes = settings;

    const time = new StoreTime(clock);
    const liveRooms = new LiveRooms(store.peers);
    const liveTournaments = new LiveValues(store.peers, (code) => new LiveTournament(code, clock));
    const health = new NodeHealth([liveRooms, liveTournaments], clock, log);
    const checkIns = new CheckIns(store.peers, clock, time, health);
    const stays = new Stays(store.peers, liveRooms, time);
    const presence = new Presence(store.peers, liveRooms, stays);
    const newContext = changeContexts(time);
    const tournamentHub = new TournamentHub(liveTournaments, { store, time, newContext, settings, log });
    const results = new TournamentResults(tournamentHub, store, onFault);
    const roomHub = new RoomHub(liveRooms, {
      store,
      clock,
      time,
      newContext,
      lifetimes,
      presence,
      stays,
      checkIns,
      log,
      metrics,
      onGameEnded: (room) => results.noteEnd(room),
    });
    const connected = new ConnectedPlayers(store.peers);
    this.#peerUpdates = new PeerUpdates([roomHub, tournamentHub], liveRooms, connected, onFault);
    store.peers.listen(this.#peerUpdates);

    const pool = new SearchPool(settings, onFault);
    const computer = new ComputerTurns(roomHub, pool, onFault);
    const newRooms = new NewRooms(roomHub, store, settings.maxRooms);
    const quickMatch = new QuickMatch(roomHub, store, presence, newRooms);
    const history = new History(store);
    this.#clockSweep = new ClockSweep({
      hub: roomHub,
      store,
      time,
      lifetimes,
      checkIns,
      quickMatch,
      computer,
      results,
      onFault,
    });
    this.#expirySweep = new ExpirySweep({ hub: roomHub, store, time, settings, computer, results, onFault });
    const forTournaments = { hub: tournamentHub, roomHub, results };
    this.#tournamentSweep = new TournamentSweep({ ...forTournaments, store: store.tournaments, time, lifetimes });
    const { limitLog } = admission;
    const { adminToken } = settings;
    this.services = {
      seating: new Seating({ hub: roomHub, store, newRooms, quickMatch, computer }),
      games: new Games(roomHub, store, computer, log),
      lobby: new Lobby(store, time, checkIns, presence),
      coach: new Coach(roomHub, history, pool),
      tournaments: new Tournaments({ ...forTournaments, store, newRooms, onFault }),
      history,
      presence,
      connected,
      admin: new Admin({ roomHub, tournamentHub, results, store, presence, connected, log }),
      adminAccess: new AdminAccess(typeof adminToken === "function" ? adminToken() : adminToken, clock, limitLog),
      page: { web: settings.web || undefined, webUrl: settings.publicUrl },
    };

    this.gateway = new Gateway({ services: this.services, settings, clock, metrics, limitLog, onFault }, admission);
    this.onFault = onFault;
    this.#with = dependencies;
    this.#liveRooms = liveRooms;
    this.#health = health;
    this.#checkIns = checkIns;
    this.#computer = computer;
    this.#results = results;
  }

  get storeName(): string {
    return this.#with.store.name;
  }

  /** Gets the time from the store, and starts the background tasks. No request may come before it resolves. */
  async start(): Promise<void> {
    const { store, settings, clock } = this.#with;
    await store.applyLifetimes(settings);
    await this.#checkIns.run();
    const every = (pauseMs: Delay, task: () => Promise<void> | void) => repeat(clock, pauseMs, task, this.onFault);
    this.#tasks = [
      every(
        () => this.#checkIns.pauseMs,
        () => this.#checkIn(),
      ),
      every(
        () => this.#expirySweep.pauseMs,
        () => this.#expirySweep.run(),
      ),
      every(
        () => this.#tournamentSweep.pauseMs,
        () => this.#tournamentSweep.run(),
      ),
      every(CATCH_UP_MS, () => this.#peerUpdates.catchUp()),
      every(PRESENCE_MS, () => this.services.presence.announce()),
      every(settings.heartbeatSeconds * 1000, () => this.gateway.heartbeat()),
    ];
  }

  readonly whyNotReady = oncePerTurn(async () => {
    try {
      if (!this.#health.problem) await this.#with.store.ping();
    } catch (error) {
      return describeFailure(error);
    }
    return this.#isStopping ? "the server is stopping" : this.#health.problem;
  });

  readonly scrape = oncePerTurn(async () => {
    const { store, prometheus } = this.#with;
    const rooms = await store.countRooms().catch(() => Number.NaN);
    return prometheus?.scrape({ connections: this.gateway.connectionCount, activeRooms: this.#liveRooms.size, rooms });
  });

  /** Answers and saves the requests in progress, closes every connection, and closes the store. */
  async stop(): Promise<void> {
    const { store, admission, clock, prometheus } = this.#with;
    this.#isStopping = true;
    const tasks = [this.#computer, this.#clockSweep, ...this.#tasks];
    const stopped = Promise.all([this.gateway.close(), ...tasks.map((task) => task.stop())]);
    const finished = stopped.then(() => this.#results.finishPending());
    await new Promise<void>((resolve) => {
      const cancel = clock.after(STOP_WAIT_MS, resolve);
      void Promise.allSettled([finished]).then(cancel).then(resolve);
    });
    prometheus?.stop();
    await store.close();
    await finished;
    admission.limitLog.flush();
  }

  async #checkIn(): Promise<void> {
    if (this.#peerUpdates.isBehind) this.#checkIns.noteFailure();
    await this.#checkIns.run();
    this.#clockSweep.wake();
  }
}

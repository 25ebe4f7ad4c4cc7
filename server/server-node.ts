import { AdminAccess } from "./admin/access.js";
import { ConnectedPlayers } from "./admin/connected-players.js";
import { Clocks, describeFailure } from "./clocks/clocks.js";
import type { Follower } from "./core/followers.js";
import { OtherNodes } from "./core/other-nodes.js";
import { type ChangeContext, changeContexts } from "./core/services.js";
import { applyLifetimes, inBackground, sweep } from "./core/sweep.js";
import type { Admission } from "./gateway/admission.js";
import { Gateway } from "./gateway/gateway.js";
import { Scheduler } from "./gateway/scheduler.js";
import { checkClock, checkExpiry, pruneGames } from "./rooms/due.js";
import { Rooms } from "./rooms/rooms.js";
import type { Store } from "./store/store.js";
import { type Clock, StoreTime } from "./support/clock.js";
import { faultLog, type Log } from "./support/log.js";
import type { Metrics } from "./support/metrics.js";
import { DAY, type Settings } from "./support/settings.js";
import { oneRunAtATime, type Repeating, repeat } from "./support/tasks.js";
import { Tournaments } from "./tournaments/tournaments.js";

const CATCH_UP_MS = 250;
const PRESENCE_MS = 1000;

/** How long stopping waits for work in progress. After that the store is closed, which fails whatever waits for it. */
const STOP_WAIT_MS = 3000;

/** One node: every layer behind the port, put together. It is what each of them is given as its services. */
export class ServerNode {
  readonly onFault: (error: unknown) => void;
  readonly time: StoreTime;
  readonly newContext: () => ChangeContext;
  readonly otherNodes: OtherNodes;
  readonly clocks: Clocks;
  readonly rooms: Rooms;
  readonly tournaments: Tournaments;
  readonly connected: ConnectedPlayers;
  readonly adminAccess: AdminAccess;
  readonly scheduler: Scheduler;
  readonly gateway: Gateway;
  readonly #pingStore = oneRunAtATime(() => this.store.ping());
  #tasks: Repeating[] = [];
  #isStopping = false;

  constructor(
    readonly store: Store,
    readonly settings: Settings,
    readonly clock: Clock,
    readonly log: Log,
    readonly admission: Admission,
    readonly metrics: Metrics | undefined,
  ) {
    this.onFault = faultLog(log, clock);
    this.time = new StoreTime(clock);
    this.newContext = changeContexts(this.time);
    this.otherNodes = new OtherNodes(store.peers);
    this.clocks = new Clocks(this, () => this.#followers());
    this.rooms = new Rooms(this);
    this.tournaments = new Tournaments(this);
    this.connected = new ConnectedPlayers(this.otherNodes);
    this.adminAccess = new AdminAccess(settings.adminToken, admission);
    this.scheduler = new Scheduler(clock);
    this.gateway = new Gateway(this);
    const hubs = { room: this.rooms.hub, tournament: this.tournaments.hub };
    this.otherNodes.listen(hubs, (code) => this.rooms.presence.noteChange(code));
  }

  /** Gets the time from the store, and starts the background tasks. No request may come before it resolves. */
  async start(): Promise<void> {
    const { store, settings, time, clocks, rooms, tournaments, otherNodes } = this;
    await applyLifetimes(store, settings);
    await clocks.checkIn();

    const every = (ms: number, task: () => Promise<void> | void) => repeat(this.clock, () => ms, task, this.onFault);
    const [wallTime, gameTime] = [() => time.wallTime(), () => time.gameTime()];
    const keepMs = settings.keepGamesDays * DAY * 1000;
    const judgedTime = (): number | undefined => clocks.dueBy;
    const timeouts = sweep(rooms.hub, "clock", judgedTime, (room) => checkClock(room, this));
    const checkIn = async (): Promise<void> => {
      if (otherNodes.isBehind) clocks.noteFailure();
      await clocks.checkIn();
      if (clocks.dueBy !== undefined) timeouts.wake();
    };
    this.#tasks = [
      timeouts,
      sweep(rooms.hub, "expiry", wallTime, (room) => checkExpiry(room, this)),
      sweep(tournaments.hub, "clock", gameTime, (each) => tournaments.checkClock(each)),
      sweep(tournaments.hub, "expiry", wallTime, (each) => tournaments.checkExpiry(each)),
      ...(keepMs > 0 ? [inBackground(this, () => pruneGames(store.games, wallTime() - keepMs, wallTime()))] : []),
      repeat(this.clock, () => clocks.pauseMs, checkIn, this.onFault),
      every(PRESENCE_MS, () => rooms.presence.announce()),
      every(PRESENCE_MS, () => tournaments.refreshAll()),
      every(CATCH_UP_MS, () => otherNodes.catchUp()),
      every(settings.heartbeatSeconds * 1000, () => this.gateway.heartbeat()),
    ];
  }

  async whyNotReady(): Promise<string | undefined> {
    try {
      if (!this.clocks.problem) await this.#pingStore();
    } catch (error) {
      return describeFailure(error);
    }
    return this.#isStopping ? "the server is stopping" : this.clocks.problem;
  }

  readonly scrape = oneRunAtATime(async () => {
    const rooms = await this.store.rooms.count().catch(() => Number.NaN);
    return this.metrics?.scrape(this.gateway.connectionCount, rooms, this.rooms.hub.live.size);
  });

  /** Answers and saves the requests in progress, closes every connection, and closes the store. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    const stopped = Promise.all([
      this.gateway.close(),
      ...[this.rooms.computer, ...this.#tasks].map((task) => task.stop()),
    ]);
    const finished = stopped.then(() => this.tournaments.finishPending());
    await new Promise<void>((resolve) => {
      const cancel = this.clock.after(STOP_WAIT_MS, resolve);
      void Promise.allSettled([finished]).then(cancel).then(resolve);
    });
    this.metrics?.stop();
    await this.store.close();
    await finished;
    this.admission.limitLog.flush();
  }

  #followers(): Follower[] {
    const values = [...this.rooms.hub.live.values(), ...this.tournaments.hub.live.values()];
    return values.flatMap(({ followers }) => [...followers.keys()]);
  }
}

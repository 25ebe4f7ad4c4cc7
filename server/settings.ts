import { availableParallelism } from "node:os";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { StartupError } from "./startup-error.js";
import { readPublicUrl } from "./urls.js";

const DAY = 86_400;
const MOST = 1_000_000_000;

const number = (fallback: number, about: string, min = 1, max = MOST) => ({ fallback, about, min, max });

/** Every setting that is a whole number. `maxRooms` is `--max-rooms` and `TICTACTOE_MAX_ROOMS`. */
export const NUMBER_SETTINGS = {
  maxRequestsPerSecond: number(200, "requests a second, for a connection"),
  maxRequestBurst: number(400, "requests at once, for a connection"),
  maxPendingRequests: number(512, "requests waiting on one connection"),
  maxFollowedRooms: number(64, "rooms followed by one connection"),
  maxConnectionsPerAddress: number(256, "connections from one address"),
  maxRoomsPerSecond: number(10, "new rooms a second, for an address"),
  maxRoomBurst: number(200, "new rooms at once, for an address"),
  maxUnknownCodesPerMinute: number(120, "wrong room codes a minute, for an address"),
  maxConnections: number(20_000, "connections to this node"),
  maxRooms: number(1_000_000, "rooms in the store"),
  maxSearches: number(128, "searches running or waiting on this node"),
  searchThreads: number(Math.min(4, Math.max(1, availableParallelism() - 1)), "threads that search", 1, 256),
  handshakeSeconds: number(10, "time for a new connection to say what it wants", 1, 3600),
  heartbeatSeconds: number(25, "time between pings; a missed one drops the client", 1, 3600),
  idleSeconds: number(DAY, "how long a waiting or finished room lasts unchanged"),
  abandonedSeconds: number(30 * DAY, "how long a running game lasts without a move"),
  keepGamesDays: number(0, "how long finished games are kept; 0 is for ever", 0),
};

/** How a server runs. The hosting guide describes each. */
export interface Settings extends Record<keyof typeof NUMBER_SETTINGS, number> {
  /** A SQLite file, `:memory:` to keep nothing, or a `redis://` or `rediss://` URL. */
  store: string;
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** `full` makes SQLite's commits survive a power cut, and costs a disk flush for each. */
  sync: "normal" | "full";
  /** False lifts the limits on rates, and on counts for an address. */
  rateLimits: boolean;
  /** The addresses or ranges whose `X-Forwarded-For` is believed; also `loopback` and `private`. */
  trustProxy: readonly string[];
  /** The browser origins that may connect, besides the server's own; `*` for any. */
  allowOrigin: readonly string[];
  /** Whether to collect metrics, and serve them at `/metrics`. */
  metrics: boolean;
  /** Whether to serve the web page at `/`. */
  web: boolean;
  /** The http or https URL that people should be given, which may have a path. Its origin may connect. */
  publicUrl?: string;
  /** The secret that `admin` must give. With none, nobody gets in. */
  adminToken?: string;
}

/** The settings that apply unless others are given. */
export const DEFAULTS: Omit<Settings, "store"> = {
  ...(Object.fromEntries(Object.entries(NUMBER_SETTINGS).map(([name, { fallback }]) => [name, fallback])) as Record<
    keyof typeof NUMBER_SETTINGS,
    number
  >),
  host: "127.0.0.1",
  port: DEFAULT_PORT,
  sync: "normal",
  rateLimits: true,
  trustProxy: [],
  allowOrigin: [],
  metrics: true,
  web: true,
};

/** A setting's flag: `--max-rooms` for `maxRooms`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Fills in the defaults. Throws `StartupError` for a number that is out of range, or a bad `publicUrl`. */
export function completeSettings(given: Partial<Settings> & { store: string }): Settings {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const values = new Map<string, unknown>(defined);
  for (const [name, { fallback, min, max }] of Object.entries(NUMBER_SETTINGS)) {
    const value = values.get(name) ?? fallback;
    if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) continue;
    throw new StartupError(`${name} must be a whole number from ${min} to ${max}.`);
  }
  const publicUrl = given.publicUrl ? readPublicUrl(given.publicUrl) : undefined;
  return { ...DEFAULTS, ...Object.fromEntries(defined), store: given.store, publicUrl };
}

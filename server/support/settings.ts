import { availableParallelism } from "node:os";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { closestName } from "@tictactoe/shared/suggest";
import { StartupError } from "./startup-error.js";
import { readPublicUrl } from "./urls.js";

/** In seconds. */
export const DAY = 86_400;
const MOST = 1_000_000_000;

const number = (fallback: number, about: string, min = 1, max = MOST) => ({ fallback, about, min, max });

/** The port, which the help lists apart from the limits. */
export const PORT_SETTING = number(DEFAULT_PORT, "port to listen on; 0 picks a free one", 0, 65535);

/** Every other setting that is a whole number. `maxRooms` is `--max-rooms` and `TICTACTOE_MAX_ROOMS`. */
export const NUMBER_SETTINGS = {
  maxRequestsPerSecond: number(200, "requests a second, for a connection"),
  maxRequestBurst: number(400, "requests at once, for a connection"),
  maxPendingRequests: number(512, "requests waiting on one connection"),
  maxFollowedRooms: number(64, "rooms followed by one connection"),
  maxConnectionsPerAddress: number(256, "connections from one address"),
  maxRoomsPerSecond: number(10, "new rooms a second, for an address"),
  maxRoomBurst: number(200, "new rooms at once, for an address"),
  maxGamesPerDay: number(100_000, "new games a day, for an address"),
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
  /** `full` announces a change only once it is flushed to the disk. With `normal`, a power cut can lose changes. */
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
  /** The secret that `admin` must give. With none, nobody gets in. A function is called once the store is open. */
  adminToken?: string | (() => string | undefined);
}

/** The settings that apply unless others are given. */
export const DEFAULTS: Omit<Settings, "store"> = {
  ...(Object.fromEntries(Object.entries(NUMBER_SETTINGS).map(([name, { fallback }]) => [name, fallback])) as Record<
    keyof typeof NUMBER_SETTINGS,
    number
  >),
  host: "127.0.0.1",
  port: DEFAULT_PORT,
  sync: "full",
  rateLimits: true,
  trustProxy: [],
  allowOrigin: [],
  metrics: false,
  web: true,
};

/** The name of every setting. */
export const SETTING_NAMES: readonly string[] = ["store", "publicUrl", "adminToken", ...Object.keys(DEFAULTS)];

/** A setting's flag: `--max-rooms` for `maxRooms`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Reads a yes or a no, as `1`, `true`, `yes` or `on` and their opposites. Gives nothing for anything else. */
export function parseSwitch(value: unknown): boolean | undefined {
  if (/^(1|true|yes|on)$/i.test(String(value))) return true;
  return /^(0|false|no|off)$/i.test(String(value)) ? false : undefined;
}

/** Reads a list whose entries have commas or spaces between them. */
export function parseList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** A warning for each name in `given` that is not in `known`, saying what was probably meant. */
export function unknownSettings(given: object, known: readonly string[]): string[] {
  const adviceFor = (name: string): string => {
    if (name === "logLevel") return " Give log, a logger at that level.";
    if (SETTING_NAMES.includes(name)) return " The HTTP server decides that.";
    const meant = closestName(name, known);
    return meant ? ` Did you mean ${meant}${/^(no|disable)/i.test(name) ? ": false" : ""}?` : "";
  };
  return Object.entries(given)
    .filter(([name, value]) => value !== undefined && !known.includes(name))
    .map(([name]) => `${name} is not a setting here, so it is ignored.${adviceFor(name)}`);
}

/**
 * Fills in the defaults. A program in JavaScript may give anything, so every value is checked, and may also be the
 * text that its flag takes. Throws `StartupError`.
 */
export function completeSettings(given: Partial<Settings>): Settings {
  const values = new Map<string, unknown>(Object.entries(given));
  const refuse = (name: string, rule: string): never => {
    throw new StartupError(`${name} must be ${rule}.`);
  };
  const text = (name: keyof Settings): string | undefined => {
    const value = values.get(name) ?? undefined;
    return value === undefined || typeof value === "string" ? value : refuse(name, "a string");
  };
  const wholeNumber = (name: string, { fallback, min, max }: ReturnType<typeof number>): number => {
    const digits = String(values.get(name) ?? fallback).trim();
    if (/^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max) return Number(digits);
    return refuse(name, `a whole number from ${min} to ${max}`);
  };
  const isOn = (name: "rateLimits" | "metrics" | "web"): boolean =>
    parseSwitch(values.get(name) ?? DEFAULTS[name]) ?? refuse(name, "true or false");
  const list = (name: "trustProxy" | "allowOrigin"): string[] => parseList(String(values.get(name) ?? ""));

  const numbers = Object.entries(NUMBER_SETTINGS).map(([name, range]) => [name, wholeNumber(name, range)] as const);
  const sync = text("sync")?.toLowerCase() ?? DEFAULTS.sync;
  const publicUrl = text("publicUrl");
  return {
    ...DEFAULTS,
    ...Object.fromEntries(numbers),
    store: text("store") ?? refuse("store", "given: a SQLite file, :memory:, or a redis:// URL"),
    host: text("host") ?? DEFAULTS.host,
    port: wholeNumber("port", PORT_SETTING),
    sync: sync === "normal" || sync === "full" ? sync : refuse("sync", "normal or full"),
    rateLimits: isOn("rateLimits"),
    metrics: isOn("metrics"),
    web: isOn("web"),
    trustProxy: list("trustProxy"),
    allowOrigin: list("allowOrigin"),
    publicUrl: publicUrl ? readPublicUrl(publicUrl) : undefined,
    adminToken: typeof given.adminToken === "function" ? given.adminToken : text("adminToken"),
  };
}

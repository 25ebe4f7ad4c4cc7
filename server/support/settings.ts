// Every setting, in one table. It gives the flags, the variables, the defaults, the checks and the library's options.
import { availableParallelism } from "node:os";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { closestName } from "@tictactoe/shared/suggest";
import { StartupError } from "./errors.js";
import { readPublicUrl } from "./locations.js";

/** In seconds. */
export const DAY = 86_400;

/** One row of the table. */
export interface Setting<Value> {
  /** For the help. A switch that is on by default says what turning it off does. */
  readonly about: string;
  /** What the help calls its value. A switch has none. */
  readonly placeholder?: string;
  readonly choices?: readonly string[];
  readonly fallback: Value;
  /** Reads a value, or the text that the flag takes. `refuse` is given what follows "It must". */
  parse(given: unknown, refuse: (rule: string) => never): Value;
}

function text<Fallback extends string | undefined>(
  placeholder: string,
  fallback: Fallback,
  about: string,
): Setting<string | Fallback> {
  return {
    about,
    placeholder,
    fallback,
    parse: (given, refuse) =>
      typeof given === "string" ? given.trim() || refuse("not be empty") : refuse("be a string"),
  };
}

function number(fallback: number, about: string, min = 1, max = 1_000_000_000): Setting<number> {
  const isInRange = (digits: string): boolean => /^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max;
  return {
    about,
    placeholder: "n",
    fallback,
    parse: (given, refuse) =>
      isInRange(String(given).trim()) ? Number(given) : refuse(`be a whole number from ${min} to ${max}`),
  };
}

function onOrOff(fallback: boolean, about: string): Setting<boolean> {
  return { about, fallback, parse: (given, refuse) => parseSwitch(given) ?? refuse("be true or false") };
}

/** Its entries have commas or spaces between them. */
function list(about: string): Setting<readonly string[]> {
  return {
    about,
    placeholder: "list",
    fallback: [],
    parse: (given) =>
      String(given)
        .split(/[\s,]+/)
        .filter(Boolean),
  };
}

function oneOf<Value extends string>(choices: readonly [Value, ...Value[]], about: string): Setting<Value> {
  return {
    about,
    placeholder: "mode",
    choices,
    fallback: choices[0],
    parse: (given, refuse) =>
      choices.find((each) => each === String(given).toLowerCase()) ?? refuse(`be ${choices.join(" or ")}`),
  };
}

/** The limits, which the help lists apart. `maxRooms` is `--max-rooms` and `TICTACTOE_MAX_ROOMS`. */
export const LIMITS = {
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

/** Every setting but `adminToken`, which has no flag. */
export const SETTINGS = {
  port: number(DEFAULT_PORT, "port to listen on; 0 picks a free one", 0, 65535),
  host: text("address", "127.0.0.1", "address to listen on"),
  store: text("place", "", "a SQLite file, :memory:, or redis://HOST"),
  sync: oneOf(["full", "normal"], "normal lets a power cut lose moves"),
  trustProxy: list("whose X-Forwarded-For to believe: addresses, ranges, loopback, private"),
  allowOrigin: list("browser origins to let in, or *"),
  publicUrl: text("url", undefined, "the address to give people, such as https://example.org/ttt/"),
  web: onOrOff(true, "do not serve the web page"),
  metrics: onOrOff(false, "serve /metrics, to anybody who can reach the port"),
  rateLimits: onOrOff(true, "lift the limits on rates, and on counts for an address"),
  ...LIMITS,
};

/** A value for each row of the table. */
type Values = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]["fallback"] };

/** How a server runs. The hosting guide describes each setting. */
export interface Settings extends Values {
  /** The secret that `admin` must give. With none, nobody gets in. A function is called once the store is open. */
  adminToken?: string | (() => string | undefined);
}

/** The name of every setting. */
export const SETTING_NAMES: readonly string[] = ["adminToken", ...Object.keys(SETTINGS)];

/** A setting's flag: `--max-rooms` for `maxRooms`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Reads a yes or a no, as `1`, `true`, `yes` or `on` and their opposites. Gives nothing for anything else. */
export function parseSwitch(value: unknown): boolean | undefined {
  if (/^(1|true|yes|on)$/i.test(String(value))) return true;
  return /^(0|false|no|off)$/i.test(String(value)) ? false : undefined;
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

/** Fills in the defaults. A program in JavaScript may give anything, so every value is checked. Throws `StartupError`. */
export function completeSettings(given: Partial<Settings>): Settings {
  const values = new Map<string, unknown>(Object.entries({ ...given, publicUrl: given.publicUrl || undefined }));
  const read = (name: string, { fallback, parse }: Setting<unknown>): unknown => {
    const value = values.get(name) ?? undefined;
    const refuse = (rule: string): never => {
      throw new StartupError(`${name} must ${rule}.`);
    };
    return value === undefined ? fallback : parse(value, refuse);
  };
  const entries = Object.entries(SETTINGS).map(([name, setting]) => [name, read(name, setting)]);
  const settings: Settings = Object.fromEntries(entries);
  const { adminToken } = given;
  if (!settings.store) throw new StartupError("store must be given: a SQLite file, :memory:, or a redis:// URL.");
  if (adminToken && !["string", "function"].includes(typeof adminToken))
    throw new StartupError("adminToken must be a string.");
  return { ...settings, publicUrl: settings.publicUrl && readPublicUrl(settings.publicUrl), adminToken };
}

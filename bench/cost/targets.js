/** The loads under which a move is measured. */
export const PACES = { paced200: "200 moves a second", paced1000: "1,000 moves a second", move: "Saturated" };

/** The most CPU for a move under a load, as a multiple of another server's. */
export const MOVE_TARGETS = [
  { pace: "paced200", against: "colyseus-saving", most: 1 },
  { pace: "paced200", against: "bare-saving", most: 1.25 },
  { pace: "paced1000", against: "colyseus-saving", most: 1 },
  { pace: "paced1000", against: "bare-saving", most: 1.25 },
  { pace: "paced1000", against: "bare", most: 1.9 },
  { pace: "move", against: "bare", most: 1.6 },
];

/** What else is compared: each figure's name and unit, the server that it is measured against, and our target for it. */
export const MEASURES = {
  memory: { name: "Memory for an idle room and its player", unit: "KiB", against: "bare", most: 1.5 },
  heap: { name: "Of that, live objects", unit: "KiB", against: "bare" },
  spectator: { name: "CPU for a spectator update", unit: "µs", against: "bare", most: 1.15 },
  visit: { name: "CPU for a connection, a room and a game", unit: "µs", against: "bare", most: 2 },
  idleCpu: { name: "Idle CPU at 5,000 rooms", unit: "%", most: 1 },
  p50: { name: "Move to update, p50", unit: "ms", against: "colyseus", most: 1.5 },
  p99: { name: "Move to update, p99", unit: "ms", against: "colyseus", most: 1.5 },
  bytes: { name: "Size of an update", unit: "bytes" },
};

/** How many times as long as `node -e 0` the first board may take. */
export const MOST_LAUNCH = 5;

/** The most CPU for a tournament's game: as a multiple of one in a plain room, and for its last games of its first. */
export const MOST_TOURNAMENT = { whole: 3, last: 1 };

/** A figure to about three digits. */
export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/** How many times one figure is another. */
export const times = (value, yardstick) => `${(value / yardstick).toFixed(2)}×`;

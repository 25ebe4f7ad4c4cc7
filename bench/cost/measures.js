/** The loads under which a move is measured. */
export const PACES = { paced200: "200 moves a second", paced1000: "1,000 moves a second", move: "Saturated" };

/** What else is compared: each figure's name and unit, and the server that it is measured against. */
export const MEASURES = {
  memory: { name: "Memory for an idle room and its player", unit: "KiB", against: "bare" },
  heap: { name: "Of that, live objects", unit: "KiB", against: "bare" },
  spectator: { name: "CPU for a spectator update", unit: "µs", against: "bare" },
  visit: { name: "CPU for a connection, a room and a game", unit: "µs", against: "bare" },
  idleCpu: { name: "Idle CPU at 5,000 rooms", unit: "%" },
  p50: { name: "Move to update, p50", unit: "ms", against: "colyseus" },
  p99: { name: "Move to update, p99", unit: "ms", against: "colyseus" },
  bytes: { name: "Size of an update", unit: "bytes" },
};

/** A figure to about three digits. */
export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/** How many times one figure is another. */
export const times = (value, yardstick) => `${(value / yardstick).toFixed(2)}×`;

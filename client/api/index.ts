export { Client } from "./client.js";
export { ConnectionError, RequestError } from "./errors.js";
export type { ClientOptions, ConnectionStatus, WatchOptions } from "./options.js";
export type { ClientEvents, LiveRooms } from "./results.js";

export { Client, type ClientEvents, type LiveRooms } from "./client.js";
export { ConnectionError, RequestError } from "./errors.js";
export type { ClientOptions, ConnectionStatus, WatchOptions } from "./session.js";

export { Client, type ClientEvents } from "./client.js";
export { ConnectionError, RequestError } from "./errors.js";
export type { ClientOptions, ConnectionStatus, WatchOptions } from "./options.js";

export { Client, type ClientEvents } from "./client.js";
export { ConnectionError, RequestError } from "./errors.js";
export type { ClientOptions, ConnectionStatus } from "./options.js";

export { ERROR_CODES, type ErrorCode } from "./errors.js";
export * from "./messages.js";
export * from "./requests.js";
export * from "./room-rules.js";
export * from "./tournament-rules.js";
export * from "./values.js";

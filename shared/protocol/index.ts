export * from "./messages.js";
export * from "./requests.js";
export * from "./values.js";

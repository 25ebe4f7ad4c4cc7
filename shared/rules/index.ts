export * from "./board.js";
export * from "./game.js";
export * from "./move.js";
export * from "./notation.js";
export * from "./player.js";
export * from "./rules-engine.js";
export * from "./standard.js";
export * from "./ultimate.js";

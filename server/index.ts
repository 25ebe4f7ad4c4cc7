export { type AttachedServer, type AttachOptions, attachServer } from "./attach-server.js";
export { ComputerPlayer } from "./computer/computer-player.js";
export { type RunningServer, type ServerOptions, startServer } from "./start-server.js";
export { StartupError } from "./support/errors.js";
export type { Log } from "./support/log.js";

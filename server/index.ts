export { ComputerPlayer } from "./computer/computer-player.js";
export type { AttachedServer, AttachOptions, RunningServer, ServerOptions } from "./start-server.js";
export { attachServer, startServer } from "./start-server.js";
export { StartupError } from "./support/errors.js";
export type { Log } from "./support/log.js";

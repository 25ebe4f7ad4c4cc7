export {
  type AttachedServer,
  type AttachOptions,
  attachServer,
  ComputerPlayer,
  type Log,
  type RunningServer,
  type ServerOptions,
  StartupError,
  startServer,
} from "@tictactoe/server";

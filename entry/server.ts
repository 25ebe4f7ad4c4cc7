export {
  ComputerPlayer,
  type Log,
  type RunningServer,
  type ServerOptions,
  StartupError,
  startServer,
} from "@tictactoe/server";

export {
  Client,
  type ClientEvents,
  type ClientOptions,
  ConnectionError,
  type ConnectionStatus,
  RequestError,
} from "@tictactoe/client";

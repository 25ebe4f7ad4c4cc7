// What a `Client` hands to its caller, beyond the protocol's own messages.
import type { RoomSnapshot, ServerMessage, TournamentSnapshot, WaitingMatch } from "@tictactoe/shared/protocol";
import type { RequestError } from "./errors.js";
import type { ConnectionStatus } from "./options.js";

/** What a `Client` tells its listeners. */
export interface ClientEvents {
  /** Every snapshot, pushed or in reply, in the order sent. */
  room: RoomSnapshot;
  /** The same, for tournaments. */
  tournament: TournamentSnapshot;
  /** A followed room or tournament has closed. The reason is `gone` if that happened while the client was away. */
  closed: ServerMessage<"closed">;
  presence: ServerMessage<"presence">;
  status: ConnectionStatus;
  /** The refusal that is being waited out. It comes just after each `delayed` status. */
  delay: RequestError;
}

/** What is going on now. */
export interface LiveRooms {
  /** Public, running games with a player connected: at most one for each player, by recent activity. */
  readonly rooms: readonly RoomSnapshot[];
  /** The quick matches that other players are waiting for, longest first. */
  readonly waiting: readonly WaitingMatch[];
}

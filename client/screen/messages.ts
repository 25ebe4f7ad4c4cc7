// What goes into `update` (messages) and what comes out of it (effects). Both are plain data.
import type {
  GameRecord,
  RoomOptions,
  RoomSnapshot,
  ServerMessage,
  TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { Role, RoomEvent } from "../game/followed-room.js";
import type { Lobby } from "../game/lobby.js";
import type { SeatQuestion } from "../game/own-seat.js";
import type { CoachAnswer, CoachRequest } from "./coach-requests.js";
import type { PlayerRequest } from "./players.js";
import type { ConnectionInfo, Sharing } from "./state.js";
import type { TournamentNews, TournamentRequest } from "./tournament-effects.js";
import type { Display } from "./widgets/layout.js";

/** A key, by name (`up`, `enter`, `ctrl-c`) or as its one character. */
type Key = { type: "key"; key: string };

/** What the user did, as a page sees it: pressed a key or clicked its hint, or clicked a cell or an item of a list. */
export type Input = Key | { type: "cell"; cell: Move } | { type: "item"; index: number };

/** A key, a click on something clickable, or pasted text. */
export type UserMessage = Key | { type: "click"; target: Input } | { type: "paste"; text: string };

/** Starting a timer replaces any other of the same name. */
export type TimerName = "refresh" | "reveal" | "clock" | "result";

/** Something other than input, for whichever page is showing. A page ignores the kinds that are not its own. */
type PageEvent =
  | { type: "timer"; name: TimerName }
  | { type: "roomEvent"; event: RoomEvent }
  | { type: "lobby"; lobby: Lobby }
  | { type: "latestGames" | "tournamentGames"; games: readonly GameRecord[] }
  | { type: "hint"; hint: ServerMessage<"hint">; version: number }
  | { type: "failed"; reason: string };

/** What a page's own update function is given. */
export type PageMessage = Input | PageEvent;

/** An answer from the server that opens a page. */
export type PageOpener =
  | { type: "seated"; room: RoomSnapshot; offersOtherSeat?: boolean; notice?: string }
  | { type: "whichSeat"; question: SeatQuestion }
  | { type: "renamed" }
  | { type: "watching" | "liveGame"; room: RoomSnapshot }
  | { type: "tournamentOpened"; tournament: TournamentSnapshot; enter: boolean }
  | CoachAnswer;

/** Anything that can happen to the screen. */
export type Message =
  | UserMessage
  | PageEvent
  | PageOpener
  | { type: "resized"; display: Display }
  | { type: "connection"; connection: ConnectionInfo }
  | { type: "playerChanged"; connection: ConnectionInfo; resumable: readonly string[] }
  | { type: "sharing"; sharing: Sharing }
  | { type: "tournamentNews"; news: TournamentNews }
  | { type: "ownRooms"; rooms: readonly RoomSnapshot[] }
  /** The players of the live game that is showing have gone, and the client has left its room. */
  | { type: "liveGameAbandoned" }
  /** The request that keys were waiting for has been answered or has failed. */
  | { type: "settled" };

/** Opens a tournament. With `enter` the player enters it too, if it still takes entrants. */
export type OpenTournament = { type: "tournament"; code: string; enter: boolean };

/** An effect that asks the server for something. Keys wait until it has settled. */
export type RequestEffect =
  | { type: "create"; options: RoomOptions }
  | PlayerRequest
  | { type: "watch"; code: string }
  /** Sends a request to the server that an invitation names. If it succeeds, the screen stays on that server. */
  | { type: "onServer"; server: string; request: RequestEffect }
  | { type: "move"; room: RoomSnapshot; move: Move }
  | { type: "resign" | "rematch" | "undo" | "askHint"; room: RoomSnapshot }
  | OpenTournament
  | TournamentRequest
  | CoachRequest;

/** An effect that runs while keys go on being handled. */
export type BackgroundEffect =
  | { type: "startTimer"; name: TimerName; ms: number }
  | { type: "listRooms" | "watchLiveGames" | "loadLatestGames" }
  /** Stops the timers and `watchLiveGames`, and drops the answers that are still to come. */
  | { type: "cancelPending" }
  /** Sends a room's events as messages, in place of the room before. */
  | { type: "follow"; room: RoomSnapshot; role: Role }
  | { type: "unfollow" }
  | { type: "leave" | "leaveTournament"; code: string }
  /** Sends a tournament's news as messages, until `leaveTournament`. */
  | { type: "followTournament"; tournament: TournamentSnapshot; takesPart: boolean }
  | { type: "loadTournamentGames"; before?: string };

/** An effect on the terminal or the process. */
export type TerminalEffect = { type: "terminal"; action: "bell" | "repaint" | "suspend" | "quit" };

/** Opens the hosted server to the local network or, if it is open, to the next address. Keys wait for it. */
export type ShareEffect = { type: "share" };

/** Something for the world outside the state to do. */
export type Effect = RequestEffect | BackgroundEffect | TerminalEffect | ShareEffect;

import type { GameSnapshot, Level, RoomOptions, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { ConnectionStatus } from "../api/session.js";
import type { Chair } from "../follow/chair.js";
import type { Review } from "../follow/past-games.js";
import type { Company } from "../follow/table.js";

/** The menu. */
export interface HomePage {
  readonly type: "home";
  readonly selected: number;
}

/** A line of text to fill in. */
export interface PromptPage {
  readonly type: "prompt";
  readonly asks: "code" | "otherName" | "otherSeat";
  readonly text: string;
}

/** The list of rooms; `rooms` is missing until it first arrives. */
export interface LobbyPage {
  readonly type: "lobby";
  readonly rooms?: readonly RoomSnapshot[];
  /** A code, so that the selection stays on its room as the list moves. */
  readonly selected?: string;
}

/** The player's past games. */
export interface HistoryPage {
  readonly type: "history";
  readonly history: ServerMessage<"games">;
  readonly selected: number;
}

/** A finished game, one move at a time. */
export interface ReplayPage {
  readonly type: "replay";
  readonly review: Review;
  /** How many moves are on the board. */
  readonly shown: number;
  /** What Escape does. */
  readonly back: Action;
}

/** A room, for a player or a spectator. */
export interface RoomPage extends Chair {
  readonly type: "room";
  /** The game as shown, which is a beat behind the room's while the computer seems to think. */
  readonly game: GameSnapshot | null;
  readonly cursor: Move;
  readonly company: Company;
  readonly turnEndsAt?: number;
  readonly isConfirmingResign?: boolean;
  /** The hint for the board that is showing, if one was asked for. */
  readonly hint?: ServerMessage<"hint">;
  /** Why the room closed, if it has. */
  readonly closed?: string;
}

/** What the player has chosen for their next game. */
export interface Choices {
  readonly level: Level;
  /** The side of a square board. */
  readonly side: number;
  readonly symbol: NonNullable<RoomOptions["symbol"]>;
}

/** Everything that the screen shows. */
export interface State {
  readonly page: HomePage | PromptPage | LobbyPage | RoomPage | HistoryPage | ReplayPage;
  readonly name: string;
  readonly playerId: string;
  readonly server: string;
  readonly status: ConnectionStatus;
  /** The commands to paste, with `CODE` where a room's code goes, and a word on other computers. */
  readonly sharing: { readonly join: string; readonly watch: string; readonly rival: string; readonly afar: string };
  readonly choices: Choices;
  /** The codes of the player's unfinished rooms, latest first. */
  readonly resumable: readonly string[];
  /** A refusal or a warning, shown until the next key. */
  readonly notice?: string;
}

/** What a key asks of the world outside the state. */
export type Action =
  | { type: "create"; options: RoomOptions }
  | { type: "resume" | "join" | "watch"; code: string }
  | { type: "takeOtherSeat"; name: string }
  | { type: "move"; move: Move }
  | { type: "history"; selected: number }
  | { type: "replay"; gameId: string; back: Action }
  | { type: "home" | "lobby" | "watchLive" | "keepSeat" | "resign" | "rematch" | "undo" | "hint" | "quit" };

/** What a key or a click comes to. */
export interface Outcome {
  readonly state: State;
  readonly action?: Action;
}

/** What can be clicked: a key's hint, a cell, or a row of a list. */
export type Target = string | { readonly cell: Move } | { readonly row: number };

/** A key by name, or what a click landed on. */
export type Gesture = Target;

/** Which way each arrow goes. */
export const STEPS = new Map<Gesture, Move>([
  ["up", { row: -1, col: 0 }],
  ["down", { row: 1, col: 0 }],
  ["left", { row: 0, col: -1 }],
  ["right", { row: 0, col: 1 }],
]);

/** Where the screen starts, and what Escape comes back to. */
export const HOME: HomePage = { type: "home", selected: 0 };

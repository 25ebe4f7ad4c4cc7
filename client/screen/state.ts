import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { ConnectionStatus } from "../api/session.js";
import type { Choices } from "../game/choices.js";
import type { Viewpoint } from "../game/viewpoint.js";
import type { GuestAccess } from "../terminal/share-links.js";
import type { Effect, UserMessage } from "./messages.js";
import type { Page } from "./pages/index.js";
import type { CurrentTournament } from "./pages/tournament/current.js";
import type { Display } from "./widgets/layout.js";

/** Everything that the screen knows. What only one page needs is in that page's own state. */
export interface State {
  readonly page: Page;
  readonly display: Display;
  /** When the latest message arrived, in milliseconds. */
  readonly now: number;
  readonly connection: ConnectionInfo;
  readonly sharing: Sharing;
  readonly choices: Choices;
  /** The codes of the player's unfinished rooms, and of tournaments that they left in this window, latest first. */
  readonly resumable: readonly string[];
  /** Those rooms, as the server last listed them. */
  readonly ownRooms: readonly RoomSnapshot[];
  readonly lastRoom?: LastRoom;
  readonly tournament?: CurrentTournament;
  /** A refusal or a warning, shown until the next key. */
  readonly notice?: string;
  /** A notice for a room that has just opened. It waits for the first snapshot, since a new board clears the notice. */
  readonly openingNotice?: string;
  /** Whether a request is waiting for the server's answer. */
  readonly isWaiting: boolean;
  /** The keys, clicks and pastes that arrived during that wait. */
  readonly typedAhead: readonly UserMessage[];
  /** When the page last changed, or a game on it ended or restarted. */
  readonly layoutChangedAt: number;
}

/** The next state, and the effects to run, in order, once it is in place. */
export interface Next {
  readonly state: State;
  readonly effects?: readonly Effect[];
}

/** Who the player is, and how their connection is doing. */
export interface ConnectionInfo {
  readonly name: string;
  readonly playerId: string;
  /** The server's host; empty if it is on this computer. */
  readonly server: string;
  readonly status: ConnectionStatus;
  /** Whether the status is `delayed` because the server's store is down. */
  readonly isStoreDown: boolean;
}

/** How other people reach the server. */
export interface Sharing extends GuestAccess {
  /** Asks for a quick match from this computer, under another name. */
  readonly rival: string;
  /** Whether this terminal hosts a server that is open to the local network. It may not be the one in use. */
  readonly isSharing: boolean;
}

/** The room that is showing or, on other pages, the one that showed last. It is summed up on exit. */
export interface LastRoom extends Viewpoint {
  /** Whether its events still arrive. They do during a replay that was opened from it. */
  readonly isFollowed: boolean;
  readonly isClosed: boolean;
  /** The server's reason, if it was the one to close the room. */
  readonly closeReason?: string;
}

// The screen's state, what goes into `update` (messages), and what comes out of it (effects).
import type { GameRecord, RoomSnapshot, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import type { ConnectionStatus } from "../api/session.js";
import type { GuestAccess } from "../terminal/share-links.js";
import type { Choices } from "../view-models/choices.js";
import type { Role } from "../view-models/followed-room.js";
import type { PastGames, RecordRow } from "../view-models/history.js";
import type { Lobby } from "../view-models/lobby.js";
import type { Action, Question } from "../view-models/model.js";
import type { Attempt, PracticeStep } from "../view-models/practice.js";
import type { ReplayModel } from "../view-models/replay.js";
import type { RoomNews, RoomState } from "../view-models/room.js";
import type { Device, SeatQuestion } from "../view-models/seats.js";
import type { TournamentModel, TournamentState } from "../view-models/tournament.js";
import type { Viewpoint } from "../view-models/viewpoint.js";
import type { Display, Input, Key } from "./widgets/layout.js";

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
  /** The player's record, as it was when the menu was last opened. */
  readonly record?: readonly RecordRow[];
  readonly lastRoom?: LastRoom;
  /** The room that was last followed or asked for, until it is left. */
  readonly roomInUse?: string;
  /** The rooms in which the player in use has sat in this window. */
  readonly playedIn: readonly string[];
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

/** The tournament that the screen is in. It is followed on its own pages, and in the games and replays opened from them. */
export interface CurrentTournament extends Pick<TournamentState, "part" | "endsAt"> {
  readonly model: TournamentModel;
  readonly snapshot: TournamentSnapshot;
  /** The games that are drawn beside the standings. */
  readonly boards: readonly RoomSnapshot[];
}

/** The state of whichever page is showing. */
export type Page =
  | HomePage
  | HelpPage
  | PromptPage
  | LobbyPage
  | RoomPage
  | HistoryPage
  | ReplayPage
  | PracticePage
  | TournamentPage
  | GamesPage;

/** The menu, or one of the two lists that lead from it back into a game. */
export interface HomePage {
  readonly type: "home";
  /** The id of a menu item, the code of a room in the list of games, or the symbol of a seat. */
  readonly selected: string;
  readonly showsAllGames?: boolean;
  readonly question?: SeatQuestion;
}

/** The rules and the keys. */
export interface HelpPage {
  readonly type: "help";
  /** The first row that shows. */
  readonly top: number;
}

/** The list of public rooms. */
export interface LobbyPage {
  readonly type: "lobby";
  /** Missing until the first list arrives. */
  readonly lobby?: Lobby;
  /** A code rather than an index, so that the selection stays on its room when the list changes order. */
  readonly selected?: string;
  /** How many of the waiting quick matches the user has passed over. */
  readonly passedOver?: number;
}

/** The player's past games. */
export interface HistoryPage {
  readonly type: "history";
  readonly history: PastGames;
  /** An index into the games. */
  readonly selected: number;
  /** Set while the record has the page to itself: the first of its rows that shows. */
  readonly recordTop?: number;
}

/** The positions that the player got wrong, one at a time. With no puzzle and no end, the next is being looked for. */
export interface PracticePage extends PracticeStep {
  readonly type: "practice";
  readonly cursor: Move;
  /** As much of a coordinate as has been typed. */
  readonly typed: string;
  /** When the latest move was tried. */
  readonly playedAt: number;
  /** The latest move that was tried in this puzzle. */
  readonly attempt?: Attempt;
  readonly isAnswerShown?: boolean;
  /** Why looking for a puzzle failed. */
  readonly failure?: string;
}

/** The games, newest first. More are loaded as the selection nears the end of them. */
export interface GamesPage {
  readonly type: "tournamentGames";
  readonly games: readonly GameRecord[];
  readonly more: "some" | "loading" | "none";
  /** The id of the entrant whose games alone are listed. */
  readonly entrant?: string;
  /** An index into the games that are listed. */
  readonly selected: number;
}

/** What is asked for: a room's code, one's own name, the second name at one keyboard, or a name for the other seat. */
export type PromptQuestion =
  { readonly asks: "code" | "name" | "otherName" } | { readonly asks: "otherSeat"; readonly room: RoomSnapshot };

/** A question, and the text typed so far. */
export type PromptPage = PromptQuestion & { readonly type: "prompt"; readonly text: string };

/** A room, for a player or a spectator: its model's state and actions, and what only this page needs. */
export interface RoomPage extends RoomState {
  readonly type: "room";
  readonly actions: readonly Action[];
  readonly cursor: Move;
  /** When the latest move, or the start of the game, was shown. */
  readonly lastMoveAt: number;
  /** The latest key during play, and when it was handled. */
  readonly lastKey?: { readonly key: string; readonly at: number };
  /** The coordinate that is being typed, as far as it has come. */
  readonly typed: string;
  readonly asking?: Asking;
  /** When the page was opened. */
  readonly openedAt: number;
}

/** The invitation while a tournament is open, then its standings beside its games, and then its winners. */
export interface TournamentPage {
  readonly type: "tournament";
  /** An entrant's id. Nobody is selected at first, so that nothing is highlighted on a projector. */
  readonly selected?: string;
  /** Set once the user has chosen between the invitation and the standings. */
  readonly wantsInvitation?: boolean;
  readonly asking?: Asking;
}

/** A question that waits for `y` or `n`, and what `y` does. */
export interface Asking extends Question {
  readonly confirm: Change;
}

/** A finished game, one move at a time. */
export interface ReplayPage {
  readonly type: "replay";
  readonly replay: ReplayModel;
  readonly origin: Origin;
}

/** Where a replay was opened from, which is where Escape returns to. */
export type Origin =
  | { readonly type: "home" | "file" }
  | { readonly type: "history"; readonly selected: number }
  | { readonly type: "tournament"; readonly games?: GamesPage }
  | { readonly type: "playing" | "watching"; readonly code: string };

/** A step from one state to the next. */
export type Change = (state: State) => Next;

/** Work outside the state, such as a request to the server. It may end in a change. A refusal becomes a notice. */
export type Task = (session: Session) => Promise<Change | undefined>;

/** What a task works with. */
export interface Session {
  readonly client: Client;
  readonly connector: ScreenConnector;
  /** Aborted once the page that began the task is left. What the task comes to is then dropped. */
  readonly signal: AbortSignal;
  /** Makes a change before the task ends. */
  send(change: Change): void;
  /** Goes on with another connection, which may be another player's or to another server. */
  switchTo(client: Client): void;
}

/** What the screen needs of whatever makes its connections. */
export interface ScreenConnector extends Device {
  /** Takes a name as the person's own, and makes it the default for next time. */
  chooseName(name: string): void;
  /** Makes a server the one that printed commands name. */
  useServer(url: string): void;
}

/** Starting a timer replaces any other of the same name. */
export type TimerName = "refresh" | "clock" | "result";

/** Something for the world outside the state to do. */
export type Effect =
  /** With `keysWait`, a `settled` message follows it. */
  | { type: "task"; task: Task; keysWait?: boolean }
  | { type: "startTimer"; name: TimerName; ms: number }
  /** Stops the timers, and aborts the tasks. */
  | { type: "cancelPending" }
  /** Sends a room's changes as messages, in place of the room before. */
  | { type: "follow"; room: RoomSnapshot; role: Role; choices: Choices }
  /** Has that room show the move that it is holding back. */
  | { type: "reveal" }
  /** Stops following it, and leaves it if its code is given. */
  | { type: "unfollow"; leave?: string }
  /** Sends a tournament's changes as messages, until `leaveTournament`. */
  | { type: "followTournament"; model: TournamentModel }
  | { type: "leaveTournament"; code: string }
  | TerminalEffect;

/** An effect on the terminal or the process. `share` opens the hosted server to the network, and keys wait for it. */
export type TerminalEffect = { type: "terminal"; action: "bell" | "repaint" | "suspend" | "quit" | "share" };

/** A key, a click on something clickable, or pasted text. */
export type UserMessage = Key | { type: "click"; target: Input } | { type: "paste"; text: string };

/** What a page's own update function is given. */
export type PageMessage = Input | PageEvent;
type PageEvent = { type: "timer"; name: TimerName } | { type: "failed"; reason: string };

/** The followed room has changed. */
export interface RoomMessage {
  readonly type: "room";
  readonly room: RoomState;
  readonly actions: readonly Action[];
  readonly events: readonly RoomNews[];
}

/** Anything that can happen to the screen. */
export type Message =
  | UserMessage
  | PageEvent
  | RoomMessage
  | { type: "tournament"; tournament: TournamentState }
  | { type: "boards"; rooms: readonly RoomSnapshot[] }
  /** The player has a new game in the tournament, and the client has joined its room. */
  | { type: "paired"; room: RoomSnapshot }
  | { type: "change"; change: Change }
  /** The task that keys were waiting for has ended. */
  | { type: "settled" }
  | { type: "resized"; display: Display }
  | { type: "connection"; connection: ConnectionInfo }
  | { type: "playerChanged"; connection: ConnectionInfo; resumable: readonly string[] }
  | { type: "sharing"; sharing: Sharing }
  | { type: "record"; record: readonly RecordRow[] }
  | { type: "ownRooms"; rooms: readonly RoomSnapshot[] };

// What each page remembers. What outlasts a page is in `App`.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { PastGames } from "../view-models/history.js";
import type { LiveBoards } from "../view-models/live-boards.js";
import type { Lobby, LobbyEntry } from "../view-models/lobby.js";
import type { Attempt, Practice, PracticeEnd, Puzzle } from "../view-models/practice.js";
import type { ReplayModel } from "../view-models/review.js";
import type { RoomModel } from "../view-models/room.js";
import type { TournamentModel, TournamentState } from "../view-models/tournament.js";
import type { RoomState } from "../view-models/viewpoint.js";
import type { Row } from "./widgets/layout.js";

/** The state of whichever page is showing. */
export type Page =
  | HomePage
  | TextPage
  | PromptPage
  | LobbyPage
  | RoomPage
  | HistoryPage
  | ReplayPage
  | PracticePage
  | TournamentPage
  | GamesPage;

/** The menu. */
export interface HomePage {
  readonly type: "home";
  /** The id of a menu item. */
  selected: string;
}

/** Text to read: the rules and the keys, or the player's record. */
export interface TextPage {
  readonly type: "text";
  readonly title: string;
  rows(width: number): Row[];
  /** The first row that shows. */
  top: number;
  goBack(): void;
}

/** A question that is answered by typing. */
export interface Prompt {
  readonly question: string;
  readonly note?: string;
  /** What Enter does, in a word. */
  readonly enter: string;
  /** What an empty answer stands for. */
  readonly placeholder?: string;
  readonly isForCode?: boolean;
  /** What Escape does, in place of going home. */
  readonly escape?: { readonly does: string; run(): void };
  /** Why an answer will not do, if it will not. */
  problemOf?(answer: string): string | undefined;
  submit(answer: string): void;
}

/** A question, and the text typed so far. */
export type PromptPage = Prompt & { readonly type: "prompt"; text: string };

/** The list of public rooms. */
export interface LobbyPage {
  readonly type: "lobby";
  /** Missing until the first list arrives. */
  lobby?: Lobby;
  entries: readonly LobbyEntry[];
  selected: number;
  /** How many of the waiting quick matches the user has passed over. */
  passedOver: number;
}

/** Where a move is being aimed. */
export interface Aim {
  cursor: Move;
  /** As much of a coordinate as has been typed. */
  typed: string;
}

/** A room, for a player or a spectator: its model's state, and what only this page needs. */
export interface RoomPage extends RoomState, Aim {
  readonly type: "room";
  readonly model: RoomModel;
  readonly openedAt: number;
  /** The latest key during play, and when it was handled. */
  lastKey?: { readonly key: string; readonly at: number };
  /** Set once its events no longer arrive. They still do during a replay that was opened from it. */
  isLeft?: boolean;
}

/** The player's past games. */
export interface HistoryPage {
  readonly type: "history";
  readonly history: PastGames;
  selected: number;
}

/** A finished game, one move at a time. */
export interface ReplayPage {
  readonly type: "replay";
  readonly replay: ReplayModel;
  /** Returns to where it was opened from. */
  goBack(): void;
  /** A game from a file is on no server, so it has no link. */
  readonly isFromFile: boolean;
}

/** The positions that the player got wrong, one at a time. With no puzzle and no end, the next is being looked for. */
export interface PracticePage extends Aim {
  readonly type: "practice";
  readonly practice: Practice;
  puzzle?: Puzzle;
  end?: PracticeEnd;
  /** When the latest move was tried. */
  playedAt: number;
  /** The latest move that was tried in this puzzle. */
  attempt?: Attempt;
  isAnswerShown?: boolean;
  /** Why looking for a puzzle failed. */
  failure?: string;
}

/** The tournament that the screen is in. It is followed on its own pages, and in the games and replays opened from them. */
export interface CurrentTournament extends Pick<TournamentState, "part"> {
  readonly model: TournamentModel;
  readonly snapshot: TournamentSnapshot;
  /** The games that are drawn beside the standings. */
  readonly boards: LiveBoards;
}

/** The invitation while a tournament is open, then its standings beside its games, and then its winners. */
export interface TournamentPage {
  readonly type: "tournament";
  readonly tournament: CurrentTournament;
  /** An entrant's id. Nobody is selected at first, so that nothing is highlighted on a projector. */
  selected?: string;
  /** Set once the user has chosen between the invitation and the standings. */
  wantsInvitation?: boolean;
}

/** A tournament's games, newest first, as of a snapshot. */
export interface GamesPage {
  readonly type: "tournamentGames";
  readonly snapshot: TournamentSnapshot;
  readonly games: readonly GameRecord[];
  /** The id of the entrant whose games alone are listed. */
  entrant?: string;
  /** An index into the games that are listed. */
  selected: number;
}

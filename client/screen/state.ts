// What the pages remember. What outlasts a page is in `App`.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { LiveBoards } from "../view-models/live-boards.js";
import type { ReplayModel } from "../view-models/review.js";
import type { RoomModel } from "../view-models/room.js";
import type { TournamentModel, TournamentState } from "../view-models/tournament.js";
import type { RoomState } from "../view-models/viewpoint.js";
import type { Input, Row } from "./widgets/layout.js";

/** The page that is showing. Those that `navigation.ts` leads to are plain state, which `update.ts` hands to their files. */
export type Page = HomePage | PromptPage | RoomPage | TournamentPage | SidePage;

/** A page that only its own file opens, and that keeps its state to itself. */
export interface SidePage {
  readonly type: "text" | "lobby" | "history" | "replay" | "practice" | "tournamentGames";
  /** The game that it replays. */
  readonly replay?: ReplayModel;
  update(input: Input): void;
  view(): Row[];
}

/** The menu. */
export interface HomePage {
  readonly type: "home";
  /** The id of a menu item. */
  selected: string;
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

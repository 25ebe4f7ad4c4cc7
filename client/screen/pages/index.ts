import type { PageMessage } from "../messages.js";
import type { Next, State } from "../state.js";
import type { Content } from "../widgets/frame.js";
import { type HelpPage, updateHelp, viewHelp } from "./help.js";
import { type HistoryPage, updateHistory, viewHistory } from "./history.js";
import { type HomePage, updateHome, viewHome } from "./home.js";
import { type LobbyPage, updateLobby, viewLobby } from "./lobby.js";
import { type PracticePage, updatePractice } from "./practice.js";
import { viewPractice } from "./practice-view.js";
import { type PromptPage, updatePrompt, viewPrompt } from "./prompt.js";
import { type ReplayPage, updateReplay } from "./replay.js";
import { viewReplay } from "./replay-view.js";
import { type RoomPage, updateRoom } from "./room/page.js";
import { viewRoom } from "./room/view.js";
import { type GamesPage, updateGames, viewGames } from "./tournament/games.js";
import { type TournamentPage, updateTournament } from "./tournament/page.js";
import { viewTournament } from "./tournament/view.js";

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

/** A page's two functions, bound to the state. */
interface CurrentPage {
  update(message: PageMessage): Next;
  view(): Content;
}

/** The functions of the page that is showing. */
export function currentPage(state: State): CurrentPage {
  const bind = <Own extends Page>(
    own: Own,
    update: (state: State, page: Own, message: PageMessage) => Next,
    view: (state: State, page: Own) => Content,
  ): CurrentPage => ({ update: (message) => update(state, own, message), view: () => view(state, own) });

  const { page } = state;
  switch (page.type) {
    case "home":
      return bind(page, updateHome, viewHome);
    case "help":
      return bind(page, updateHelp, viewHelp);
    case "prompt":
      return bind(page, updatePrompt, viewPrompt);
    case "lobby":
      return bind(page, updateLobby, viewLobby);
    case "room":
      return bind(page, updateRoom, viewRoom);
    case "history":
      return bind(page, updateHistory, viewHistory);
    case "practice":
      return bind(page, updatePractice, viewPractice);
    case "replay":
      return bind(page, updateReplay, viewReplay);
    case "tournament":
      return bind(page, updateTournament, viewTournament);
    case "tournamentGames":
      return bind(page, updateGames, viewGames);
  }
}

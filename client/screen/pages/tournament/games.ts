// A tournament's finished games.
import { type GameRecord, MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import { winnerOf } from "../../../game/result.js";
import { standingOf } from "../../../game/tournament.js";
import { endingOf } from "../../../text/review.js";
import { matchUp, nameOf } from "../../../text/room.js";
import type { PageMessage } from "../../messages.js";
import { showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../../widgets/frame.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import {
  beside,
  centre,
  centreEach,
  clip,
  type Display,
  fitBlock,
  type Span,
  span,
  wrap,
} from "../../widgets/layout.js";
import { listView, pageSizeFor, selectionAfter } from "../../widgets/list.js";
import { boardPreview } from "../../widgets/preview.js";
import { requestReplay } from "../replay.js";
import { showTournament } from "./current.js";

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

const LIST_WIDTH = { least: 54, most: 76 };

/** Lists all the games, or one entrant's. */
export function openGames(state: State, entrant?: string): Next {
  return show(state, { type: "tournamentGames", games: [], more: "some", entrant, selected: 0 });
}

/** Choosing a game replays it. */
export function updateGames(state: State, page: GamesPage, message: PageMessage): Next {
  if (message.type === "tournamentGames") {
    const more = message.games.length < MAX_PAGE_SIZE ? "none" : "some";
    return show(state, { ...page, games: [...page.games, ...message.games], more });
  }
  if (message.type === "failed") return showPage(state, notLoading(page));
  const key = message.type === "key" ? message.key : "";
  if (key === "escape") return showTournament(state, page.entrant);
  if (key === "a" && page.entrant) return show(state, { ...page, entrant: undefined, selected: 0 });
  const games = listed(page);
  const selection = selectionAfter(message, page.selected, games.length, pageSizeFor(state.display));
  if (!selection) return { state };
  const chosen = { ...page, selected: selection.index };
  const game = games[selection.index];
  if (!game || !selection.isChosen) return show(state, chosen);
  return requestReplay(state, game.id, { type: "tournament", games: notLoading(chosen) });
}

function show(state: State, page: GamesPage): Next {
  if (page.more !== "some" || listed(page).length > page.selected + state.display.height) return showPage(state, page);
  return showPage(state, { ...page, more: "loading" }, { type: "loadTournamentGames", before: page.games.at(-1)?.id });
}

/** For when the answer will not come. The next key asks again. */
function notLoading(page: GamesPage): GamesPage {
  return page.more === "loading" ? { ...page, more: "some" } : page;
}

function listed({ games, entrant }: GamesPage): readonly GameRecord[] {
  return entrant ? games.filter(({ players }) => players.X.id === entrant || players.O.id === entrant) : games;
}

/** The games, one a row, beside the board of the selected one. */
export function viewGames({ display, tournament }: State, page: GamesPage): Content {
  const games = listed(page);
  const game = games[page.selected];
  const name = tournament && standingOf(tournament.snapshot, page.entrant ?? "")?.name;
  const keys: (KeyHint | false)[] = [
    game !== undefined && !isNarrow(display) && [glyphsFor(display).upDown, "choose"],
    game !== undefined && ["enter", "replay"],
    page.entrant !== undefined && ["a", "all games"],
    ["esc", "back"],
    ["q", "quit"],
  ];
  const inner = innerWidth(display);
  return {
    corner: clip([span(name ? `games of ${name}` : "all games", "bold")], inner - 23),
    message: game ? [clip([span(matchUp(game), "bold")], inner), ...wrap(endingOf(game), inner)] : [],
    keys: keys.filter((key) => key !== false),
    footer: { messageRows: isNarrow(display) ? 3 : 2, keyRows: 1 },
    body(width, height) {
      if (!game) return centreEach([[span(page.more === "loading" ? "Looking..." : "No finished games yet.")]], width);
      const listWidth = Math.min(
        width,
        Math.max(LIST_WIDTH.least, Math.min(LIST_WIDTH.most, Math.floor(width * 0.62))),
      );
      const [result, how] = [5, isNarrow(display) ? 6 : 14];
      const names = (listWidth - 2 - result - how) >> 1;
      const items = games.map((each) => ({ cells: cellsOf(each, display) }));
      const headings = ["X", "", "O", ""];
      const table = { headings, widths: [names, result, names, how], items, selected: page.selected };
      const list = listView(table, display, listWidth, height - (isNarrow(display) ? 0 : 1));
      const spare = Math.min(44, width - listWidth - 2);
      if (spare < 14) return centre(list, width);
      const preview = centre(boardPreview(game, game.rules, display, spare, list.length - 1), spare);
      return centre(beside(list, fitBlock([[], ...preview], spare, list.length), 2), width);
    },
  };
}

function cellsOf(game: GameRecord, display: Display): (string | Span)[] {
  const winner = winnerOf(game);
  const [X = "", O = ""] = (["X", "O"] as const).map((symbol) =>
    symbol === winner ? span(nameOf(game, symbol), symbol, "bold") : nameOf(game, symbol),
  );
  const score = winner ? (winner === "X" ? "1-0" : "0-1") : display.unicode ? "½-½" : "draw";
  if (game.fault) return [X, score, O, span(isNarrow(display) ? "fault" : game.fault.kind.replace("_", " "), "bad")];
  const how = game.reason === "timeout" ? "out of time" : game.reason === "resigned" ? "resigned" : "";
  return [X, score, O, span(isNarrow(display) ? "" : how, "dim")];
}

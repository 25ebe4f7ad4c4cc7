// A tournament's finished games.
import { type GameRecord, MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import { endingOf } from "../../text/review.js";
import { matchUp, nameOf } from "../../text/room.js";
import { missingGamesOf } from "../../text/tournament.js";
import { standingOf } from "../../view-models/followed-tournament.js";
import { winnerOf } from "../../view-models/game.js";
import { showPage, showTournament } from "../navigation.js";
import { requestReplay } from "../requests.js";
import type { GamesPage, Next, PageMessage, State, Task } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { beside, centre, centreEach, clip, type Display, fitBlock, type Span, span, wrap } from "../widgets/layout.js";
import { listView, pageSizeFor, selectionAfter } from "../widgets/list.js";
import { boardPreview } from "../widgets/preview.js";

const LIST_WIDTH = { least: 54, most: 76 };

/** Lists all the games, or one entrant's. */
export function openGames(state: State, entrant?: string): Next {
  return show(state, { type: "tournamentGames", games: [], more: "some", entrant, selected: 0 });
}

/** Choosing a game replays it. */
export function updateGames(state: State, page: GamesPage, message: PageMessage): Next {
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
  const code = state.tournament?.snapshot.code;
  const hasEnough = page.more !== "some" || listed(page).length > page.selected + state.display.height;
  if (!code || hasEnough) return showPage(state, page);
  const task: Task = async ({ client }) => {
    const { games } = await client.tournaments.games(code, { limit: MAX_PAGE_SIZE, before: page.games.at(-1)?.id });
    return (now) => addGames(now, games);
  };
  return showPage(state, { ...page, more: "loading" }, { type: "task", task });
}

function addGames(state: State, games: readonly GameRecord[]): Next {
  const { page } = state;
  if (page.type !== "tournamentGames") return { state };
  return show(state, {
    ...page,
    games: [...page.games, ...games],
    more: games.length < MAX_PAGE_SIZE ? "none" : "some",
  });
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
  // While it runs, the list also lacks the games that have ended since it was opened.
  const missing =
    tournament?.snapshot.state === "finished" && page.more === "none"
      ? missingGamesOf(tournament.snapshot, page.games.length)
      : "";
  return {
    corner: clip([span(name ? `games of ${name}` : "all games", "bold")], inner - 23),
    message: [
      ...(game ? [clip([span(matchUp(game), "bold")], inner), ...wrap(endingOf(game), inner)] : []),
      ...(missing ? wrap(missing, inner, "warn") : []),
    ],
    keys: keys.filter((key) => key !== false),
    footer: { messageRows: (isNarrow(display) ? 3 : 2) + (missing ? 1 : 0), keyRows: 1 },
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
  const resigned = game.withdrawn ? "withdrawn" : "resigned";
  const how = game.reason === "timeout" ? "out of time" : game.reason === "resigned" ? resigned : "";
  return [X, score, O, span(isNarrow(display) ? "" : how, "dim")];
}

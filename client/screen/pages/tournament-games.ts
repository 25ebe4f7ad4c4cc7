// A tournament's finished games.
import type { GameRecord } from "@tictactoe/shared/protocol";
import { endingOf } from "../../text/review.js";
import { matchUp, nameOf } from "../../text/room.js";
import { missingGamesOf } from "../../text/tournament.js";
import { soleSymbol, winnerOf } from "../../view-models/game.js";
import { allGamesOf, standingOf, underPresentIds } from "../../view-models/standings.js";
import type { App } from "../app.js";
import { requestReplay, showTournament } from "../navigation.js";
import type { CurrentTournament, GamesPage } from "../state.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, clip, type Display, type Input, type Span, span, wrap } from "../widgets/layout.js";
import { chooseFrom, listView } from "../widgets/list.js";
import { withPreview } from "../widgets/preview.js";

/** Lists all the games, or one entrant's. */
export function openGames(app: App, tournament: CurrentTournament, entrant?: string): void {
  const { snapshot } = tournament;
  app.request(allGamesOf(app.client, snapshot.code), (all) => {
    const games = all.map((game) => underPresentIds(game, snapshot));
    app.page = { type: "tournamentGames", snapshot, games, entrant, selected: 0 };
  });
}

/** Choosing a game replays it. */
export function updateGames(app: App, page: GamesPage, input: Input): void {
  if (input.key === "a" && page.entrant) Object.assign(page, { entrant: undefined, selected: 0 });
  const game = chooseFrom(listed(page), page, input, app.display);
  if (game) requestReplay(app, game.id, () => Object.assign(app, { page }));
  else if (input.key === "escape") showTournament(app, page.entrant);
}

function listed({ games, entrant }: GamesPage): readonly GameRecord[] {
  return entrant ? games.filter((game) => soleSymbol(game, entrant)) : games;
}

/** The games, one a row, beside the board of the selected one. */
export function viewGames({ display }: App, page: GamesPage): Content {
  const { snapshot } = page;
  const games = listed(page);
  const game = games[page.selected];
  const name = standingOf(snapshot, page.entrant ?? "")?.name;
  const inner = innerWidth(display);
  const missing = missingGamesOf(snapshot, page.games.length);
  return {
    corner: clip([span(name ? `games of ${name}` : "all games", "bold")], inner - 23),
    message: [
      ...(game ? [clip([span(matchUp(game), "bold")], inner), ...wrap(endingOf(game), inner)] : []),
      ...(missing ? wrap(missing, inner, "warn") : []),
    ],
    keys: [
      game && !isNarrow(display) && [glyphsFor(display).upDown, "choose"],
      game && ["enter", "replay"],
      page.entrant !== undefined && ["a", "all games"],
      ["esc", "back"],
    ],
    footer: { messageRows: (isNarrow(display) ? 3 : 2) + (missing ? 1 : 0), keyRows: 1 },
    body(width, height) {
      if (!game) return centreEach([[span("No finished games yet.")]], width);
      // There may be thousands, so those beyond the window are not laid out.
      const items = games.slice(0, page.selected + height).map((each) => ({ cells: cellsOf(each, display) }));
      const table = { headings: ["X", "", "O", ""], names: [0, 2], items, selected: page.selected };
      return withPreview(listView(table, display, height - (isNarrow(display) ? 0 : 1)), game, display, width);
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

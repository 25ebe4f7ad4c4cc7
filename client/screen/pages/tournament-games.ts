// A tournament's finished games.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { endingOf } from "../../text/review.js";
import { matchUp, nameOf } from "../../text/room.js";
import { missingGamesOf } from "../../text/tournament.js";
import { soleSymbol, winnerOf } from "../../view-models/game.js";
import { allGamesOf, standingOf, underPresentIds } from "../../view-models/standings.js";
import type { App } from "../app.js";
import { showTournament } from "../navigation.js";
import type { SidePage } from "../state.js";
import { frame, innerWidth, isNarrow } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, clip, type Display, type Input, type Row, type Span, span, wrap } from "../widgets/layout.js";
import { chooseFrom, listView } from "../widgets/list.js";
import { withPreview } from "../widgets/preview.js";
import { requestReplay } from "./replay.js";

/** Lists all the games, newest first, or one entrant's. */
export function openGames(app: App, snapshot: TournamentSnapshot, entrant?: string): void {
  const { client, signal } = app;
  const loading = allGamesOf(client, snapshot.code, () => signal.aborted);
  app.notice = "Loading the games...";
  app.request(loading, (loaded) => {
    const all = loaded.map((game) => underPresentIds(game, snapshot));
    app.notice = undefined;
    app.page = gamesPage(app, snapshot, all, entrant);
  });
}

/** The games, one a row, beside the board of the selected one. Choosing a game replays it. */
function gamesPage(app: App, snapshot: TournamentSnapshot, all: GameRecord[], entrant?: string): SidePage {
  const games = entrant ? all.filter((game) => soleSymbol(game, entrant)) : all;
  const list = { selected: 0 };
  // There may be thousands, so only those near the selected one are laid out. A click counts from the first of them.
  const firstLaidOut = (): number => Math.max(0, list.selected - app.display.height);
  const update = (input: Input): void => {
    const { page, display } = app;
    const choice = input.item === undefined ? input : { item: firstLaidOut() + input.item };
    const game = chooseFrom(games, list, choice, display);
    const goBack = (): void => {
      app.page = page;
    };
    if (game) requestReplay(app, game.id, goBack);
    else if (input.key === "a" && entrant) app.page = gamesPage(app, snapshot, all);
    else if (input.key === "escape") showTournament(app, entrant);
  };
  const view = (): Row[] => {
    const { display } = app;
    const game = games[list.selected];
    const name = standingOf(snapshot, entrant ?? "")?.name;
    const inner = innerWidth(display);
    const missing = missingGamesOf(snapshot, all.length);
    return frame(app, {
      corner: clip([span(name ? `games of ${name}` : "all games", "bold")], inner - 23),
      message: [
        ...(game ? [clip([span(matchUp(game), "bold")], inner), ...wrap(endingOf(game), inner)] : []),
        ...(missing ? wrap(missing, inner, "warn") : []),
      ],
      keys: [
        game && !isNarrow(display) && [glyphsFor(display).upDown, "choose"],
        game && ["enter", "replay"],
        entrant !== undefined && ["a", "all games"],
        ["esc", "back"],
      ],
      footer: { messageRows: (isNarrow(display) ? 3 : 2) + (missing ? 1 : 0), keyRows: 1 },
      body(width, height) {
        if (!game) return centreEach([[span("No finished games yet.")]], width);
        const first = firstLaidOut();
        const items = games.slice(first, list.selected + height).map((each) => ({ cells: cellsOf(each, display) }));
        const table = { headings: ["X", "", "O", ""], names: [0, 2], items, selected: list.selected - first };
        return withPreview(listView(table, display, height - (isNarrow(display) ? 0 : 1)), game, display, width);
      },
    });
  };
  return { type: "tournamentGames", update, view };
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

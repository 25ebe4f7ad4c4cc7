import { countsInTotals, type GameRecord } from "@tictactoe/shared/protocol";
import {
  NO_HISTORY,
  NO_RECORD,
  recordTable,
  recordTitle,
  SUMMARY_HEADINGS,
  starNote,
  summaryOf,
} from "../../text/history.js";
import { levelNameOf } from "../../text/room.js";
import { ownResult, type Result } from "../../view-models/game.js";
import { GAMES_TO_LOAD, latestGames, RECORD_GAMES, recordOf } from "../../view-models/history.js";
import type { App } from "../app.js";
import { openHome, openPage, requestReplay } from "../navigation.js";
import type { HistoryPage } from "../state.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { centreEach, type Display, gap, type Input, type Row, type Style, span, wrap } from "../widgets/layout.js";
import { COLUMN_GAP, chooseFrom, type List, listKeys, listView } from "../widgets/list.js";
import { withPreview } from "../widgets/preview.js";

const RESULT_STYLES: Record<Result, Style> = { won: "good", lost: "bad", drawn: "warn" };
/** The rows that the list keeps, with its headings, before the record gets any. */
const LEAST_LIST_ROWS = 7;

/** Opens the player's past games. */
export function openHistory(app: App): void {
  app.request(latestGames(app.client, GAMES_TO_LOAD), (history) =>
    openPage(app, { type: "history", history, selected: 0 }),
  );
}

/** Choosing a game replays it. */
export function updateHistory(app: App, page: HistoryPage, input: Input): void {
  const goBack = (): void => openPage(app, page);
  const game = chooseFrom(page.history.games.slice(0, RECORD_GAMES), page, input, app.display);
  if (game) requestReplay(app, game.id, goBack);
  else if (input.key === "escape") openHome(app);
  else if (input.key === "r") {
    const record = recordRows(page, app.playerId);
    const rows = (width: number): Row[] => (record.length > 0 ? record : wrap(NO_RECORD, width));
    openPage(app, { type: "text", title: "record", rows, top: 0, goBack });
  }
}

/** The player's past games beside the board of the selected one, over their record. */
export function viewHistory({ playerId, display }: App, page: HistoryPage): Content {
  const { history, selected } = page;
  const games = history.games.slice(0, RECORD_GAMES);
  return {
    corner: [span("history", "bold")],
    message: games.every(countsInTotals) ? [] : wrap(starNote("your record"), innerWidth(display), "dim"),
    keys: games.length > 0 ? listKeys(display, "replay", [["r", "record"]]) : listKeys(display),
    footer: { messageRows: isNarrow(display) ? 2 : 1, keyRows: isNarrow(display) ? 2 : 1 },
    body(width, height) {
      const game = games[selected] ?? games[0];
      if (!game) return centreEach([[span(NO_HISTORY, "bold")]], width);
      const list = listOf(games, selected, playerId, display);
      const below = recordUnderList(recordRows(page, playerId), Math.min(height - LEAST_LIST_ROWS, height >> 1));
      const left = [
        ...listView(list, display, Math.min(games.length + 2, height - below.length)),
        ...below.map((row) => [gap(COLUMN_GAP), ...row]),
      ];
      return withPreview(
        Array.from({ length: height }, (_, y) => left[y] ?? []),
        game,
        display,
        width,
      );
    },
  };
}

function listOf(games: readonly GameRecord[], selected: number, playerId: string, display: Display): List {
  const isShort = innerWidth(display) < 100;
  const items = games.map((game, index) => {
    const [time = "", result = "", board = "", opponent = ""] = summaryOf(game, playerId);
    const own = ownResult(game, playerId);
    const level = game.players.X.level ?? game.players.O.level;
    // Where the columns are short, the year is left out, and the computer goes by its level.
    const when = isShort ? time.replace(/^\d+-/, "") : time;
    const against = isShort && level ? levelNameOf(level) : opponent;
    return { cells: [String(index + 1), when, own ? span(result, RESULT_STYLES[own]) : result, board, against] };
  });
  const [when = "", ...others] = SUMMARY_HEADINGS;
  return { headings: ["#", !isNarrow(display) && when, ...others], names: [4], items, selected };
}

/** As much of the record as fits in `height` rows, if any of it does. */
function recordUnderList(record: readonly Row[], height: number): Row[] {
  const rows = [[], ...record];
  if (record.length === 0 || height < Math.min(rows.length, 5)) return [];
  if (rows.length <= height) return rows;
  return [...rows.slice(0, height - 1), [span(`and ${rows.length - height + 1} more: press r`, "dim")]];
}

/** The record under its title; no rows if no game counts. */
function recordRows({ history: { games } }: HistoryPage, playerId: string): Row[] {
  const [headings = "", ...lines] = recordTable(recordOf(games.slice(0, RECORD_GAMES), playerId));
  if (lines.length === 0) return [];
  return [[span(recordTitle(games), "bold")], [span(headings, "dim")], ...lines.map((line) => [span(line)])];
}

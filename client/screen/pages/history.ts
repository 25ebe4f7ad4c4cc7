import { countsInTotals, type GameRecord } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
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
import { openHome, openPage } from "../navigation.js";
import { requestReplay } from "../requests.js";
import type { HistoryPage } from "../state.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import {
  centre,
  centreEach,
  type Display,
  gap,
  type Input,
  type Row,
  type Style,
  span,
  wrap,
} from "../widgets/layout.js";
import { chooseFrom, type List, listKeys, listView, POINTER_WIDTH, selectionAfter } from "../widgets/list.js";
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
  const { games } = page.history;
  const { key } = input;
  if (page.recordTop !== undefined) {
    const rows = recordRowsIn(app.display);
    const top = selectionAfter(input, page.recordTop, recordOf(games, app.playerId).length - rows + 1, rows);
    page.recordTop = key === "escape" || key === "r" ? undefined : top;
    return;
  }
  if (key === "escape") openHome(app);
  if (key === "r") page.recordTop = 0;
  const game = chooseFrom(games.slice(0, RECORD_GAMES), page, input, app.display);
  if (game) requestReplay(app, game.id, () => openPage(app, page));
}

/** The player's past games beside the board of the selected one, over their record. */
export function viewHistory({ playerId, display }: App, page: HistoryPage): Content {
  const { history, selected, recordTop } = page;
  const games = history.games.slice(0, RECORD_GAMES);
  const title = recordTitle(history.games);
  const record = recordTable(recordOf(games, playerId));
  if (recordTop !== undefined) return viewRecord(title, record, recordTop, display);
  return {
    corner: [span("history", "bold")],
    message: games.every(countsInTotals) ? [] : wrap(starNote("your record"), innerWidth(display), "dim"),
    keys: games.length > 0 ? listKeys(display, "replay", [["r", "record"]]) : listKeys(display),
    footer: { messageRows: isNarrow(display) ? 2 : 1, keyRows: isNarrow(display) ? 2 : 1 },
    body(width, height) {
      const game = games[selected] ?? games[0];
      if (!game) return centreEach([[span(NO_HISTORY, "bold")]], width);
      const list = listOf(games, selected, playerId, display);
      const below = recordUnderList(title, record, Math.min(height - LEAST_LIST_ROWS, height >> 1));
      const left = [
        ...listView(list, display, Math.min(games.length + 2, height - below.length)),
        ...below.map((row) => [gap(POINTER_WIDTH), ...row]),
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
  const width = innerWidth(display);
  const when = isNarrow(display) ? 0 : width < 100 ? 12 : 18;
  const items = games.map((game, index) => {
    const [time = "", result = "", board = "", opponent = ""] = summaryOf(game, playerId);
    const own = ownResult(game, playerId);
    const level = game.players.X.level ?? game.players.O.level;
    // Where the columns are short, the year is left out, and the computer goes by its level.
    const against = width < 100 && level ? levelNameOf(level) : opponent;
    return {
      cells: [String(index + 1), time.slice(1 - when), own ? span(result, RESULT_STYLES[own]) : result, board, against],
    };
  });
  const boardWidth = games.reduce((most, { rules }) => Math.max(most, variantOf(rules).title.length + 1), 6);
  const fixed = [String(games.length).length + 2, when, 7, boardWidth];
  const used = fixed.reduce((sum, each) => sum + each, POINTER_WIDTH);
  const widths = [...fixed, Math.min(width < 100 ? 12 : 26, width - used)];
  return { headings: ["#", ...SUMMARY_HEADINGS], widths, items, selected };
}

/** As much of the record as fits in `height` rows, if any of it does. */
function recordUnderList(title: string, record: readonly string[], height: number): Row[] {
  const rows = [[], ...recordRows(title, record)];
  if (record.length < 2 || height < Math.min(rows.length, 5)) return [];
  if (rows.length <= height) return rows;
  return [...rows.slice(0, height - 1), [span(`and ${rows.length - height + 1} more: press r`, "dim")]];
}

function viewRecord(
  title: string,
  [headings = "", ...lines]: readonly string[],
  top: number,
  display: Display,
): Content {
  const shown = lines.slice(top, top + recordRowsIn(display));
  return {
    corner: [span("record", "bold")],
    message: [],
    keys: [shown.length < lines.length && [glyphsFor(display).upDown, "scroll"], ["esc", "back"]],
    footer: { messageRows: 0, keyRows: 1 },
    body: (width) =>
      lines.length > 0
        ? centre(recordRows(title, [headings, ...shown]), width)
        : centreEach(wrap(NO_RECORD, width), width),
  };
}

/** How many rows of the record fit on its own page, between the frame and the title and headings. */
function recordRowsIn({ height }: Display): number {
  return height - 5;
}

function recordRows(title: string, [headings = "", ...lines]: readonly string[]): Row[] {
  return [[span(title, "bold")], [span(headings, "dim")], ...lines.map((line) => [span(line)])];
}

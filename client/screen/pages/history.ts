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
import { openHome, openPage } from "../navigation.js";
import type { SidePage } from "../state.js";
import { type Content, frame, innerWidth, isNarrow } from "../widgets/frame.js";
import { centreEach, type Display, gap, type Row, type Style, span, wrap } from "../widgets/layout.js";
import { COLUMN_GAP, chooseFrom, type List, listKeys, listView } from "../widgets/list.js";
import { withPreview } from "../widgets/preview.js";
import { requestReplay } from "./replay.js";
import { openText } from "./text.js";

const RESULT_STYLES: Record<Result, Style> = { won: "good", lost: "bad", drawn: "warn" };
/** The rows that the list keeps, with its headings, before the record gets any. */
const LEAST_LIST_ROWS = 7;

/** Opens the player's past games. */
export function openHistory(app: App): void {
  app.request(latestGames(app.client, GAMES_TO_LOAD), ({ games }) => openPage(app, historyPage(app, games)));
}

/** The page of some past games, newest first. Choosing one replays it. */
export function historyPage(app: App, loaded: readonly GameRecord[]): SidePage {
  const games = loaded.slice(0, RECORD_GAMES);
  const record = recordRows(loaded, app.playerId);
  const list = { selected: 0 };
  const goBack = (): void => openPage(app, page);
  const page: SidePage = {
    type: "history",
    update(input) {
      const game = chooseFrom(games, list, input, app.display);
      if (game) requestReplay(app, game.id, goBack);
      else if (input.key === "escape") openHome(app);
      else if (input.key === "r")
        openText(app, "record", (width) => (record.length > 0 ? record : wrap(NO_RECORD, width)), goBack);
    },
    view: () => frame(app, viewHistory(app, games, list.selected, record)),
  };
  return page;
}

/** The player's past games beside the board of the selected one, over their record. */
function viewHistory({ playerId, display }: App, games: GameRecord[], selected: number, record: Row[]): Content {
  return {
    corner: [span("history", "bold")],
    message: games.every(countsInTotals) ? [] : wrap(starNote("your record"), innerWidth(display), "dim"),
    keys: games.length > 0 ? listKeys(display, "replay", [["r", "record"]]) : listKeys(display),
    footer: { messageRows: isNarrow(display) ? 2 : 1, keyRows: isNarrow(display) ? 2 : 1 },
    body(width, height) {
      const game = games[selected];
      if (!game) return centreEach([[span(NO_HISTORY, "bold")]], width);
      const list = listOf(games, selected, playerId, display);
      const below = recordUnderList(record, Math.min(height - LEAST_LIST_ROWS, height >> 1));
      const left = [
        ...listView(list, display, Math.min(games.length + 2, height - below.length)),
        ...below.map((row) => [gap(COLUMN_GAP), ...row]),
      ];
      const column = Array.from({ length: height }, (_, y) => left[y] ?? []);
      return withPreview(column, game, display, width);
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
function recordRows(games: readonly GameRecord[], playerId: string): Row[] {
  const [headings = "", ...lines] = recordTable(recordOf(games, playerId));
  if (lines.length === 0) return [];
  return [[span(recordTitle(games), "bold")], [span(headings, "dim")], ...lines.map((line) => [span(line)])];
}

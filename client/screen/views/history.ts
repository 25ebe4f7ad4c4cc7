import { STAR_NOTE, SUMMARY_HEADINGS, summaryOf, totalsOf } from "../../follow/past-games.js";
import type { HistoryPage, State } from "../state.js";
import { type Content, innerWidth, isNarrow, listKeys } from "./frame.js";
import { centreEach, type Display, span, wrap } from "./layout.js";
import { tableView } from "./table.js";

/** The player's past games, one a row, over their totals. */
export function historyView(state: State, { history, selected }: HistoryPage, display: Display): Content {
  const rows = history.games.map((game) => ({ cells: summaryOf(game, state.playerId) }));
  const hasStar = rows.some(({ cells }) => cells[1]?.endsWith("*"));
  return {
    corner: [span("history", "bold")],
    message: [
      [span(totalsOf(history.totals), "bold")],
      ...(hasStar ? wrap(STAR_NOTE, innerWidth(display), "dim") : []),
    ],
    keys: listKeys(display, rows.length > 0 ? "replay" : undefined),
    body(width, height) {
      if (rows.length === 0) return centreEach([[span("No finished games yet.", "bold")]], width);
      const when = isNarrow(display) ? 0 : 18;
      const widths = [when, 8, 7, Math.min(28, width - when - 17)];
      return tableView({ headings: SUMMARY_HEADINGS, widths, rows, selected }, display, width, height);
    },
  };
}

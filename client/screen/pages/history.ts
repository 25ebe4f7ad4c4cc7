import { countsInTotals, type ServerMessage } from "@tictactoe/shared/protocol";
import { STAR_NOTE, SUMMARY_HEADINGS, summaryOf, totalsOf } from "../../text/history.js";
import type { PageMessage } from "../messages.js";
import { openHome, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { centreEach, span, wrap } from "../widgets/layout.js";
import { listKeys, listView, selectionAfter } from "../widgets/list.js";
import { requestReplay } from "./replay.js";

/** The player's past games. */
export interface HistoryPage {
  readonly type: "history";
  readonly history: ServerMessage<"games">;
  /** An index into the games. */
  readonly selected: number;
}

/** Choosing a game replays it. */
export function updateHistory(state: State, page: HistoryPage, message: PageMessage): Next {
  if (message.type === "key" && message.key === "escape") return openHome(state);
  const selection = selectionAfter(message, page.selected);
  const game = selection && page.history.games[selection.index];
  if (!selection || !game) return { state };
  if (!selection.isChosen) return showPage(state, { ...page, selected: selection.index });
  return requestReplay(state, game.id, { type: "history", selected: selection.index });
}

/** The player's past games, one a row, over their totals. */
export function viewHistory({ connection, display }: State, { history, selected }: HistoryPage): Content {
  const items = history.games.map((game) => ({ cells: summaryOf(game, connection.playerId) }));
  const hasStar = !history.games.every(countsInTotals);
  return {
    corner: [span("history", "bold")],
    message: [
      [span(totalsOf(history.totals), "bold")],
      ...(hasStar ? wrap(STAR_NOTE, innerWidth(display), "dim") : []),
    ],
    keys: listKeys(display, items.length > 0 ? "replay" : undefined),
    body(width, height) {
      if (items.length === 0) return centreEach([[span("No finished games yet.", "bold")]], width);
      const when = isNarrow(display) ? 0 : 18;
      const board = history.games.some((game) => game.rules.variant) ? 9 : 7;
      const widths = [when, 8, board, Math.min(28, width - when - board - 10)];
      return listView({ headings: SUMMARY_HEADINGS, widths, items, selected }, display, width, height);
    },
  };
}

import type { SeatQuestion } from "../../game/own-seat.js";
import type { PageMessage } from "../messages.js";
import { ARROWS, FIRST_ITEM, openPage, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import type { Content } from "../widgets/frame.js";
import { type Menu, type MenuItem, menuOf } from "./menu.js";
import { hasTwoColumns, viewMenu } from "./menu-view.js";
import { updateUnfinished, viewUnfinished } from "./unfinished.js";
import { updateWhichSeat, viewWhichSeat } from "./which-seat.js";

/** The menu, or one of the two lists that lead from it back into a game. */
export interface HomePage {
  readonly type: "home";
  /** The id of a menu item, the code of a room in the list of games, or the symbol of a seat. */
  readonly selected: string;
  readonly showsAllGames?: boolean;
  readonly question?: SeatQuestion;
}

/** As many as there are settings, which they stand beside. */
const GAME_ROWS = 5;

/** Up and down select an item, left and right change its value or the column, and Enter or a click chooses it. */
export function updateHome(state: State, page: HomePage, message: PageMessage): Next {
  if (page.question) return updateWhichSeat(state, page, page.question, message);
  if (page.showsAllGames) return updateUnfinished(state, page, message);
  const { menu, items, item } = selectionOf(state, page);
  const select = (next = item): Next => showPage(state, { ...page, selected: next?.id ?? FIRST_ITEM });
  if (message.type === "item") {
    const clicked = items[message.index];
    if (!clicked) return { state };
    const chosen = { ...page, selected: clicked.id };
    return updateHome({ ...state, page: chosen }, chosen, { type: "key", key: "enter" });
  }
  if (message.type !== "key" || !item) return { state };

  const { key } = message;
  const arrow = ARROWS.get(key);
  const [latest] = state.resumable;
  if (arrow?.row) return select(items.at((items.indexOf(item) + arrow.row) % items.length));
  if (key === "enter" || (arrow && item.cycles)) return item.choose(arrow?.col ?? 1);
  if (arrow && hasTwoColumns(state.display)) return select(itemBeside(menu, item, arrow.col));
  if (key === "escape") return showPage(state, { ...page, selected: FIRST_ITEM });
  if (key === "r" && latest) return resume(state, latest);
  return key === "?" ? openPage(state, { type: "help", top: 0 }) : { state };
}

/** The menu, or the list that is open. */
export function viewHome(state: State, page: HomePage): Content {
  if (page.question) return viewWhichSeat(state, page, page.question);
  if (page.showsAllGames) return viewUnfinished(state, page);
  const { item } = selectionOf(state, page);
  return viewMenu(state, menuOf(state, gameRowsFor(state), item?.opponent), item);
}

function gameRowsFor({ display }: State): number {
  return hasTwoColumns(display) ? GAME_ROWS : 1;
}

/** If the selected item has gone, as a game does when it ends, the selection is back where it started. */
function selectionOf(state: State, page: HomePage): { menu: Menu; items: MenuItem[]; item?: MenuItem } {
  const menu = menuOf(state, gameRowsFor(state));
  const items = Object.values(menu).flat();
  const find = (wanted: string): MenuItem | undefined => items.find(({ id }) => id === wanted);
  return { menu, items, item: find(page.selected) ?? find(FIRST_ITEM) };
}

/** The item in the other column, if `step` points there: on the same row, or else the last of the group on that row. */
function itemBeside({ settings, play, unfinished, more }: Menu, item: MenuItem, step: number): MenuItem | undefined {
  for (const [left, right] of [
    [settings, unfinished],
    [play, more],
  ] as const) {
    const [from, to] = step > 0 ? [left, right] : [right, left];
    if (from.includes(item)) return to[from.indexOf(item)] ?? to.at(-1);
  }
  return undefined;
}

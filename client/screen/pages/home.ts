import type { PageMessage } from "../messages.js";
import { ARROWS, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { type Content, isNarrow } from "../widgets/frame.js";
import { type Glyphs, glyphsFor } from "../widgets/glyphs.js";
import { centre, clickable, clip, fit, gap, type Row, scrollTo, span } from "../widgets/layout.js";
import { type MenuItem, menuItems } from "./menu.js";

/** The menu. */
export interface HomePage {
  readonly type: "home";
  /** An index into `menuItems`. */
  readonly selected: number;
}

const MENU_WIDTH = 27;

/** Up and down select an item, left and right change its value, and Enter or a click chooses it. */
export function updateHome(state: State, page: HomePage, message: PageMessage): Next {
  if (message.type === "item") {
    const clicked = { ...page, selected: message.index };
    return updateHome({ ...state, page: clicked }, clicked, { type: "key", key: "enter" });
  }
  if (message.type !== "key") return { state };
  const items = menuItems(state);
  const item = items[page.selected];
  const arrow = ARROWS.get(message.key);
  if (arrow?.row)
    return showPage(state, { ...page, selected: (page.selected + arrow.row + items.length) % items.length });
  if (item && (message.key === "enter" || (arrow && item.value))) return item.choose(arrow?.col ?? 1);
  return { state };
}

/** The menu, under a row of symbols if there is room. */
export function viewHome(state: State, page: HomePage): Content {
  const { display } = state;
  const glyphs = glyphsFor(display);
  const items = menuItems(state);
  const selected = items[page.selected];
  const { name, server: fullServer } = state.connection;
  const server = isNarrow(display) ? fullServer.replace(/ \(.*/, "") : fullServer;
  return {
    corner: clip([span(name)], Math.floor(display.width / 4)),
    message: [...(isNarrow(display) ? [[]] : []), [span(selected?.about ?? "")], [span(server, "dim")]],
    keys: [[glyphs.upDown, "choose"], selected?.value ? [glyphs.leftRight, "change"] : ["enter", "go"], ["q", "quit"]],
    body(width, height) {
      const rows = items.map((item, index) =>
        clickable(menuRow(item, index === page.selected, glyphs), { type: "item", index }),
      );
      const first = scrollTo(page.selected, rows.length, height);
      const logo = height >= rows.length + 6 && !isNarrow(display) ? [...logoRows(glyphs), [], []] : [];
      return [...centre(logo, width), ...centre(rows.slice(first, first + height), width)];
    },
  };
}

function logoRows({ X, O }: Glyphs): Row[] {
  return X.map((text, y) => [span(text, "X"), gap(3), span(O[y] ?? "", "O"), gap(3), span(text, "X")]);
}

function menuRow({ label, value }: MenuItem, isSelected: boolean, glyphs: Glyphs): Row {
  const text = value
    ? `  ${label.padEnd(8)}${isSelected ? `${glyphs.less} ${value} ${glyphs.more}` : `  ${value}`}`
    : label;
  if (isSelected) return [span(` ${glyphs.pointer} ${text}`.padEnd(MENU_WIDTH), "good", "bold", "inverse")];
  return fit([gap(3), value ? span(text, "dim") : span(text)], MENU_WIDTH);
}

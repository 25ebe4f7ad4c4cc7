import { type MenuItem, menuItems } from "../menu.js";
import type { HomePage, State } from "../state.js";
import { type Content, isNarrow } from "./frame.js";
import { type Glyphs, glyphsFor } from "./glyphs.js";
import { centre, clickable, clip, type Display, fit, gap, type Line, scrollTo, span } from "./layout.js";

const MENU_WIDTH = 27;

/** The menu, under a row of symbols if there is room. */
export function homeView(state: State, page: HomePage, display: Display): Content {
  const glyphs = glyphsFor(display);
  const items = menuItems(state);
  const selected = items[page.selected];
  const server = isNarrow(display) ? state.server.replace(/ \(.*/, "") : state.server;
  return {
    corner: clip([span(state.name)], Math.floor(display.width / 4)),
    message: [...(isNarrow(display) ? [[]] : []), [span(selected?.about ?? "")], [span(server, "dim")]],
    keys: [[glyphs.upDown, "choose"], selected?.value ? [glyphs.leftRight, "change"] : ["enter", "go"], ["q", "quit"]],
    body(width, height) {
      const rows = items.map((item, row) => clickable(menuRow(item, row === page.selected, glyphs), { row }));
      const first = scrollTo(page.selected, rows.length, height);
      const logo = height >= rows.length + 6 && !isNarrow(display) ? [...logoLines(glyphs), [], []] : [];
      return [...centre(logo, width), ...centre(rows.slice(first, first + height), width)];
    },
  };
}

function logoLines({ X, O }: Glyphs): Line[] {
  return X.map((text, row) => [span(text, "X"), gap(3), span(O[row] ?? "", "O"), gap(3), span(text, "X")]);
}

function menuRow({ label, value }: MenuItem, isSelected: boolean, glyphs: Glyphs): Line {
  const text = value
    ? `  ${label.padEnd(8)}${isSelected ? `${glyphs.less} ${value} ${glyphs.more}` : `  ${value}`}`
    : label;
  if (isSelected) return [span(` ${glyphs.pointer} ${text}`.padEnd(MENU_WIDTH), "good", "bold", "inverse")];
  return fit([gap(3), value ? span(text, "dim") : span(text)], MENU_WIDTH);
}

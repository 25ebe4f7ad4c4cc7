import { boardNameOf } from "../../text/room.js";
import { serverNameOf } from "../../text/servers.js";
import { turnOf } from "../../text/viewpoint.js";
import { isThisComputer } from "../../view-models/links.js";
import { symbolToPlay, type Viewpoint } from "../../view-models/viewpoint.js";
import { type App, FIRST_ITEM } from "../app.js";
import { resume } from "../seats.js";
import type { HomePage } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHints } from "../widgets/frame.js";
import { type Glyphs, glyphsFor } from "../widgets/glyphs.js";
import {
  centre,
  clickable,
  clip,
  type Display,
  fit,
  gap,
  type Input,
  type Row,
  restyled,
  SELECTED,
  span,
  spread,
  wrap,
} from "../widgets/layout.js";
import { ARROWS, scrolledWithArrows } from "../widgets/list.js";
import { type Menu, type MenuItem, menuOf } from "./menu.js";
import { openHelp } from "./text.js";

/** Up and down select an item, left and right change its value or the column, and Enter or a click chooses it. */
export function updateHome(app: App, page: HomePage, input: Input): void {
  const { menu, items, item: selected } = selectionOf(app, page);
  const item = input.item === undefined ? selected : items[input.item];
  if (!item) return;
  const { key = "enter" } = input;
  const arrow = ARROWS.get(key);
  const [latest] = app.resumable;
  const select = (next = item): void => {
    page.selected = next.id;
  };
  select();
  if (arrow?.row) select(items.at((items.indexOf(item) + arrow.row) % items.length));
  else if (key === "enter" || (arrow && item.cycles)) item.choose(arrow?.col ?? 1);
  else if (arrow && hasTwoColumns(app.display)) select(itemBeside(menu, item, arrow.col));
  else if (key === "escape") page.selected = FIRST_ITEM;
  else if (key === "r" && latest) resume(app, latest);
  else if (key === "?") openHelp(app);
}

/** If the selected item has gone, as a game does when it ends, the selection is back where it started. */
function selectionOf(app: App, page: HomePage): { menu: Menu; items: MenuItem[]; item?: MenuItem } {
  const menu = menuOf(app, page.selected);
  const { settings, play, unfinished, more } = menu;
  // In one column the games come first, so that they do not push the other pages out of sight.
  const groups = hasTwoColumns(app.display) ? [settings, play, unfinished] : [unfinished, settings, play];
  const items = [...groups.flat(), ...more];
  const find = (wanted: string): MenuItem | undefined => items.find(({ id }) => id === wanted);
  return { menu, items, item: find(page.selected) ?? find(FIRST_ITEM) };
}

/** The item in the other column, if `step` points there: on the same row, or else the last of the group on that row. */
function itemBeside({ settings, play, unfinished, more }: Menu, item: MenuItem, step: number): MenuItem | undefined {
  const [left, right] = [...play, ...more].includes(item) ? [play, more] : [settings, unfinished];
  const [from, to] = step > 0 ? [left, right] : [right, left];
  return from.includes(item) ? (to[from.indexOf(item)] ?? to.at(-1)) : undefined;
}

const LEFT_WIDTH = 26;
const RIGHT_WIDTH = 42;
const BETWEEN = 4;
const NO_GAMES = ["None. A game that you leave", "waits for you here."];

/** Whether the window has room for the whole menu at once. */
function hasTwoColumns(display: Display): boolean {
  return innerWidth(display) >= LEFT_WIDTH + BETWEEN + RIGHT_WIDTH && display.height >= 17;
}

/** The menu, and what the selected item does. */
export function viewHome(app: App, page: HomePage): Content {
  const { menu, items, item: selected } = selectionOf(app, page);
  const { display, client } = app;
  const glyphs = glyphsFor(display);
  const rowOf = (item: MenuItem, width: number): Row =>
    clickable(menuRow(item, item === selected, glyphs, width), { item: items.indexOf(item) });
  const about = wrap(selected?.about ?? "", innerWidth(display));
  const detail = wrap(selected?.detail ?? "", innerWidth(display), "dim");
  const messageRows = display.width < 40 ? 3 : 2;
  const said = [...about, ...detail];
  return {
    corner: isThisComputer(client.url) ? [] : clip([span(serverNameOf(client.url), "dim")], display.width - 30),
    message: said.length > messageRows && selected?.detail && !selected.cycles ? detail : said.slice(0, messageRows),
    footer: { messageRows, keyRows: 1 },
    keys: keysFor(app, selected),
    body(width, height) {
      const indexIn = (group: readonly MenuItem[]): number => group.findIndex(({ id }) => id === selected?.id);
      if (hasTwoColumns(display))
        return withLogo(twoColumns(menu, indexIn(menu.unfinished), rowOf, glyphs), glyphs, width, height);
      const rows = items.map((item) => rowOf(item, LEFT_WIDTH + 2));
      // The top of the menu stays in sight for one row longer, since the selection starts just below the middle.
      return withLogo(scrolledWithArrows(rows, indexIn(items) - 1, height - 1, glyphs), glyphs, width, height);
    },
  };
}

function keysFor({ display, resumable }: App, selected: MenuItem | undefined): KeyHints {
  const glyphs = glyphsFor(display);
  const [isWide, mayResume] = [!isNarrow(display), resumable.length > 0];
  return [
    isWide && [hasTwoColumns(display) && !selected?.cycles ? glyphs.arrows : glyphs.upDown, "choose"],
    selected?.cycles ? [glyphs.leftRight, "change"] : ["enter", selected?.value ? "change" : "go"],
    mayResume && ["r", "resume"],
    (isWide || !mayResume) && ["?", "rules"],
  ];
}

/** The unfinished games stand beside the settings, and scroll if there are more of them. `index` is the selected game's. */
function twoColumns(menu: Menu, index: number, rowOf: (item: MenuItem, width: number) => Row, glyphs: Glyphs): Row[] {
  const { settings, play, unfinished, more } = menu;
  const width = unfinished.length > 0 ? RIGHT_WIDTH : LEFT_WIDTH + BETWEEN;
  const group = (heading: string, rows: Row[]): Row[] => [[gap(3), span(heading, "bold")], ...rows];
  const rowsOf = (items: readonly MenuItem[], columns = LEFT_WIDTH): Row[] => items.map((item) => rowOf(item, columns));
  const sideBySide = (left: Row[], right: Row[]): Row[] =>
    left.map((row, y) => [...fit(row, LEFT_WIDTH), gap(BETWEEN), ...fit(right[y] ?? [], width)]);
  const games =
    unfinished.length > 0
      ? scrolledWithArrows(rowsOf(unfinished, width - 1), index, settings.length, glyphs)
      : NO_GAMES.map((text) => [gap(3), span(text, "dim")]);
  return [
    ...sideBySide(group("YOUR CHOICES", rowsOf(settings)), group("UNFINISHED GAMES", games)),
    [],
    ...sideBySide(group("PLAY", rowsOf(play)), group("MORE", rowsOf(more))),
  ];
}

function withLogo(menu: readonly Row[], glyphs: Glyphs, width: number, height: number): Row[] {
  const spare = height - menu.length;
  const { X, O } = spare >= 12 && width >= 50 ? glyphs.large : glyphs;
  const symbols = X.map((text, y) => [span(text, "X"), gap(3), span(O[y] ?? "", "O"), gap(3), span(text, "X")]);
  const logo = spare >= 5 ? [...(spare >= 6 ? [[]] : []), ...symbols, [], ...(spare >= 8 ? [[]] : [])] : [];
  return [...centre(logo, width), ...centre(menu, width)];
}

function menuRow(item: MenuItem, isSelected: boolean, glyphs: Glyphs, width: number): Row {
  const text = item.game ? gameText(item.label, item.game, width - 4) : itemText(item, isSelected, glyphs);
  const row = [span(isSelected ? ` ${glyphs.pointer} ` : "   "), ...fit(text, width - 4), gap(1)];
  return isSelected ? restyled(row, SELECTED) : row;
}

function itemText({ label, value, cycles }: MenuItem, isSelected: boolean, { less, more }: Glyphs): Row {
  if (!value) return cycles ? [span(`${label.padEnd(9)}not used`, "dim")] : [span(label)];
  return [span(label.padEnd(7)), span(isSelected && cycles ? `${less} ${value} ${more}` : `  ${value}`, "good")];
}

/** A narrow row leaves out the board. */
function gameText(opponent: string, seat: Viewpoint, width: number): Row {
  const board = span(width > LEFT_WIDTH ? boardNameOf(seat.room.rules).padEnd(9) : "", "dim");
  return spread([span(opponent)], [board, span(turnOf(seat).padEnd(10), symbolToPlay(seat) ? "good" : "dim")], width);
}

// The home page's menu: two columns under a row of symbols or, in a small window, one column that scrolls.
import type { State } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { type Glyphs, glyphsFor, type Symbols } from "../widgets/glyphs.js";
import {
  centre,
  clickable,
  clip,
  type Display,
  fit,
  gap,
  type Row,
  scrollTo,
  span,
  spread,
  wrap,
} from "../widgets/layout.js";
import type { Menu, MenuItem } from "./menu.js";
import type { UnfinishedGame } from "./unfinished.js";

const LEFT_WIDTH = 26;
const RIGHT_WIDTH = 42;
const BETWEEN = 4;
const NO_GAMES = ["None. A game that you leave", "waits for you here."];

/** Whether the window has room for the whole menu at once. */
export function hasTwoColumns(display: Display): boolean {
  return innerWidth(display) >= LEFT_WIDTH + BETWEEN + RIGHT_WIDTH && display.height >= 17;
}

/** The menu, and what the selected item does. */
export function viewMenu(state: State, menu: Menu, selected: MenuItem | undefined): Content {
  const { display, connection } = state;
  const glyphs = glyphsFor(display);
  const items = Object.values(menu).flat();
  const rowOf = (item: MenuItem, width: number): Row =>
    clickable(menuRow(item, item.id === selected?.id, glyphs, width), { type: "item", index: items.indexOf(item) });
  const about = wrap(selected?.about ?? "", innerWidth(display));
  const detail = wrap(selected?.detail ?? "", innerWidth(display), "dim");
  const messageRows = display.width < 40 ? 3 : 2;
  const said = [...about, ...detail];
  return {
    corner: connection.server ? clip([span(connection.server, "dim")], display.width - 30) : [],
    message: said.length > messageRows && selected?.opponent ? detail : said.slice(0, messageRows),
    footer: { messageRows, keyRows: 1 },
    keys: keysFor(state, selected),
    body(width, height) {
      if (hasTwoColumns(display)) return withLogo(twoColumns(menu, rowOf), glyphs, width, height);
      const rows = items.map((item) => rowOf(item, LEFT_WIDTH + 2));
      const index = items.findIndex(({ id }) => id === selected?.id);
      return withLogo(scrolled(rows, index, height - 1, glyphs), glyphs, width, height);
    },
  };
}

function keysFor({ display, resumable }: State, selected: MenuItem | undefined): KeyHint[] {
  const glyphs = glyphsFor(display);
  const action: KeyHint = selected?.cycles
    ? [glyphs.leftRight, "change"]
    : ["enter", selected?.value ? "change" : "go"];
  if (isNarrow(display)) return [action, resumable.length > 0 ? ["r", "resume"] : ["?", "rules"], ["q", "quit"]];
  const resuming: KeyHint[] = resumable.length > 0 ? [["r", "resume"]] : [];
  const moving = hasTwoColumns(display) && !selected?.cycles ? glyphs.arrows : glyphs.upDown;
  return [[moving, "choose"], action, ...resuming, ["?", "rules"], ["q", "quit"]];
}

function twoColumns(menu: Menu, rowOf: (item: MenuItem, width: number) => Row): Row[] {
  const group = (heading: string, items: readonly MenuItem[], width: number): Row[] => [
    [gap(3), span(heading, "bold")],
    ...items.map((item) => rowOf(item, width)),
  ];
  const sideBySide = (left: Row[], right: Row[]): Row[] =>
    left.map((row, y) => [...fit(row, LEFT_WIDTH), gap(BETWEEN), ...fit(right[y] ?? [], width)]);
  const width = menu.unfinished.length > 0 ? RIGHT_WIDTH : LEFT_WIDTH + BETWEEN;
  const none = menu.unfinished.length > 0 ? [] : NO_GAMES.map((text) => [gap(3), span(text, "dim")]);
  return [
    ...sideBySide(group("YOUR CHOICES", menu.settings, LEFT_WIDTH), [
      ...group("UNFINISHED GAMES", menu.unfinished, width),
      ...none,
    ]),
    [],
    ...sideBySide(group("PLAY", menu.play, LEFT_WIDTH), group("MORE", menu.more, LEFT_WIDTH)),
  ];
}

/** The rows that fit, with an arrow beside the first or the last if there are more that way. */
function scrolled(rows: readonly Row[], selected: number, height: number, glyphs: Glyphs): Row[] {
  // The top of the menu stays in sight for one row longer, since the selection starts just below the middle.
  const first = scrollTo(selected - 1, rows.length, height);
  return rows.slice(first, first + height).map((row, y) => {
    const above = y === 0 && first > 0 && glyphs.above;
    const below = y === height - 1 && first + height < rows.length && glyphs.below;
    return [gap(2), ...row, span(` ${above || below || " "}`, "bold")];
  });
}

function withLogo(menu: readonly Row[], glyphs: Glyphs, width: number, height: number): Row[] {
  const spare = height - menu.length;
  const symbols = spare >= 12 && width >= 50 ? glyphs.large : glyphs;
  const logo = spare >= 5 ? [...(spare >= 6 ? [[]] : []), ...logoRows(symbols), [], ...(spare >= 8 ? [[]] : [])] : [];
  return [...centre(logo, width), ...centre(menu, width)];
}

function logoRows({ X, O }: Symbols): Row[] {
  return X.map((text, y) => [span(text, "X"), gap(3), span(O[y] ?? "", "O"), gap(3), span(text, "X")]);
}

function menuRow(item: MenuItem, isSelected: boolean, glyphs: Glyphs, width: number): Row {
  const text = item.game ? gameText(item.game, width - 4) : itemText(item, isSelected, glyphs);
  const row = [span(isSelected ? ` ${glyphs.pointer} ` : "   "), ...fit(text, width - 4), gap(1)];
  return isSelected ? row.map((each) => ({ ...each, styles: ["good", "bold", "inverse"] })) : row;
}

function itemText({ label, value, cycles }: MenuItem, isSelected: boolean, { less, more }: Glyphs): Row {
  if (!value) return cycles ? [span(`${label.padEnd(9)}not used`, "dim")] : [span(label)];
  return [span(label.padEnd(7)), span(isSelected && cycles ? `${less} ${value} ${more}` : `  ${value}`, "good")];
}

function gameText({ opponent, board, turn, isOwnTurn }: UnfinishedGame, width: number): Row {
  return spread(
    [span(opponent)],
    [span(board.padEnd(9), "dim"), span(turn.padEnd(10), isOwnTurn ? "good" : "dim")],
    width,
  );
}

import { opposite, SYMBOLS } from "@tictactoe/shared/rules";
import { nameOf } from "../../text/room.js";
import { serverNameOf } from "../../text/servers.js";
import { seatQuestionOf } from "../../text/viewpoint.js";
import { isThisComputer } from "../../view-models/links.js";
import { type SeatQuestion, takeSeatOf } from "../../view-models/seats.js";
import { type App, FIRST_ITEM } from "../app.js";
import { openHome, openPage } from "../navigation.js";
import { openSeat, resume } from "../requests.js";
import type { HomePage } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHints } from "../widgets/frame.js";
import { type Glyphs, glyphsFor, type Symbols } from "../widgets/glyphs.js";
import {
  centre,
  centreEach,
  clickable,
  clip,
  type Display,
  fit,
  gap,
  type Input,
  type Row,
  restyled,
  SELECTED,
  scrollTo,
  span,
  spread,
  wrap,
} from "../widgets/layout.js";
import { ARROWS, listKeys } from "../widgets/list.js";
import { type Menu, type MenuItem, menuOf, type UnfinishedGame, updateUnfinished, viewUnfinished } from "./menu.js";

/** As many as there are settings, which they stand beside. */
const GAME_ROWS = 5;

/** Up and down select an item, left and right change its value or the column, and Enter or a click chooses it. */
export function updateHome(app: App, page: HomePage, input: Input): void {
  if (page.question) updateWhichSeat(app, page, page.question, input);
  else if (page.showsAllGames) updateUnfinished(app, page, input);
  else updateMenu(app, page, input);
}

function updateMenu(app: App, page: HomePage, input: Input): void {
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
  else if (key === "?") openPage(app, { type: "help", top: 0 });
}

/** The menu, or the list that is open. */
export function viewHome(app: App, page: HomePage): Content {
  if (page.question) return viewWhichSeat(app, page, page.question);
  if (page.showsAllGames) return viewUnfinished(app, page);
  const { item } = selectionOf(app, page);
  return viewMenu(app, menuOf(app, gameRowsFor(app), item?.opponent), item);
}

function gameRowsFor({ display }: App): number {
  return hasTwoColumns(display) ? GAME_ROWS : 1;
}

/** If the selected item has gone, as a game does when it ends, the selection is back where it started. */
function selectionOf(app: App, page: HomePage): { menu: Menu; items: MenuItem[]; item?: MenuItem } {
  const menu = menuOf(app, gameRowsFor(app));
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

const LEFT_WIDTH = 26;
const RIGHT_WIDTH = 42;
const BETWEEN = 4;
const NO_GAMES = ["None. A game that you leave", "waits for you here."];

/** Whether the window has room for the whole menu at once. */
function hasTwoColumns(display: Display): boolean {
  return innerWidth(display) >= LEFT_WIDTH + BETWEEN + RIGHT_WIDTH && display.height >= 17;
}

/** The menu, and what the selected item does. */
function viewMenu(app: App, menu: Menu, selected: MenuItem | undefined): Content {
  const { display, client } = app;
  const glyphs = glyphsFor(display);
  const items = Object.values(menu).flat();
  const rowOf = (item: MenuItem, width: number): Row =>
    clickable(menuRow(item, item.id === selected?.id, glyphs, width), { item: items.indexOf(item) });
  const about = wrap(selected?.about ?? "", innerWidth(display));
  const detail = wrap(selected?.detail ?? "", innerWidth(display), "dim");
  const messageRows = display.width < 40 ? 3 : 2;
  const said = [...about, ...detail];
  return {
    corner: isThisComputer(client.url) ? [] : clip([span(serverNameOf(client.url), "dim")], display.width - 30),
    message: said.length > messageRows && selected?.opponent ? detail : said.slice(0, messageRows),
    footer: { messageRows, keyRows: 1 },
    keys: keysFor(app, selected),
    body(width, height) {
      if (hasTwoColumns(display)) return withLogo(twoColumns(menu, rowOf), glyphs, width, height);
      const rows = items.map((item) => rowOf(item, LEFT_WIDTH + 2));
      const index = items.findIndex(({ id }) => id === selected?.id);
      return withLogo(scrolled(rows, index, height - 1, glyphs), glyphs, width, height);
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
  return isSelected ? restyled(row, SELECTED) : row;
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

const ROW_WIDTH = 30;

/** The arrows select a seat, and Enter or a click takes it. So does its symbol. */
function updateWhichSeat(app: App, page: HomePage, { room }: SeatQuestion, { key = "", item }: Input): void {
  const selected = page.selected === "O" ? "O" : "X";
  const named = SYMBOLS.find((symbol, index) => index === item || symbol === key.toUpperCase());
  const symbol = key === "enter" ? selected : named;
  if (symbol) app.request(takeSeatOf(app.context.connector, app.client, room, symbol), (seat) => openSeat(app, seat));
  else if (key === "escape") openHome(app);
  else if (ARROWS.has(key)) page.selected = opposite(selected);
}

/** The question, and the two names. */
function viewWhichSeat({ display }: App, page: HomePage, question: SeatQuestion): Content {
  const { room } = question;
  const seats = SYMBOLS.map((symbol, item): Row => {
    const pointer = symbol === page.selected ? glyphsFor(display).pointer : " ";
    const row = fit([span(` ${pointer} ${symbol} `, symbol, "bold"), span(nameOf(room, symbol))], ROW_WIDTH);
    return clickable(symbol === page.selected ? restyled(row, SELECTED) : row, { item });
  });
  return {
    corner: [span(room.code, "bold")],
    message: wrap(seatQuestionOf(question), display.width - 2, "dim"),
    keys: listKeys(display, "play"),
    body: (width) => centreEach([[span("Which player are you?", "bold")], [], ...seats], width),
  };
}

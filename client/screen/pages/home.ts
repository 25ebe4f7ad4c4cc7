import { opposite, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { nameOf } from "../../text/room.js";
import { seatQuestionOf } from "../../text/viewpoint.js";
import { type SeatQuestion, takeSeatOf } from "../../view-models/seats.js";
import { FIRST_ITEM, openHome, openPage, showPage } from "../navigation.js";
import { resume, takeSeat } from "../requests.js";
import type { HomePage, Next, PageMessage, State } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { type Glyphs, glyphsFor, type Symbols } from "../widgets/glyphs.js";
import {
  centre,
  centreEach,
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
import { ARROWS, listKeys } from "../widgets/list.js";
import { type Menu, type MenuItem, menuOf, type UnfinishedGame, updateUnfinished, viewUnfinished } from "./menu.js";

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

const LEFT_WIDTH = 26;
const RIGHT_WIDTH = 42;
const BETWEEN = 4;
const NO_GAMES = ["None. A game that you leave", "waits for you here."];

/** Whether the window has room for the whole menu at once. */
function hasTwoColumns(display: Display): boolean {
  return innerWidth(display) >= LEFT_WIDTH + BETWEEN + RIGHT_WIDTH && display.height >= 17;
}

/** The menu, and what the selected item does. */
function viewMenu(state: State, menu: Menu, selected: MenuItem | undefined): Content {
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

const ROW_WIDTH = 30;

/** The arrows select a seat, and Enter or a click takes it. So does its symbol. */
function updateWhichSeat(state: State, page: HomePage, { room }: SeatQuestion, message: PageMessage): Next {
  const take = (symbol?: PlayerSymbol): Next =>
    symbol ? takeSeat(state, ({ connector, client }) => takeSeatOf(connector, client, room, symbol)) : { state };
  if (message.type === "item") return take(SYMBOLS[message.index]);
  if (message.type !== "key") return { state };
  const { key } = message;
  const selected = page.selected === "O" ? "O" : "X";
  if (key === "escape") return openHome(state);
  if (ARROWS.has(key)) return showPage(state, { ...page, selected: opposite(selected) });
  return take(key === "enter" ? selected : SYMBOLS.find((symbol) => symbol === key.toUpperCase()));
}

/** The question, and the two names. */
function viewWhichSeat({ display }: State, page: HomePage, question: SeatQuestion): Content {
  const { room } = question;
  const seats = SYMBOLS.map((symbol, index): Row => {
    const name = nameOf(room, symbol);
    const row: Row =
      symbol === page.selected
        ? fit([span(` ${glyphsFor(display).pointer} ${symbol} ${name}`)], ROW_WIDTH).map((each) => ({
            ...each,
            styles: ["good", "bold", "inverse"],
          }))
        : fit([span(`   ${symbol} `, symbol, "bold"), span(name)], ROW_WIDTH);
    return clickable(row, { type: "item", index });
  });
  return {
    corner: [span(room.code, "bold")],
    message: wrap(seatQuestionOf(question), display.width - 2, "dim"),
    keys: listKeys(display, "play"),
    body: (width) => centreEach([[span("Which player are you?", "bold")], [], ...seats], width),
  };
}

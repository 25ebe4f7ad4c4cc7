import type { LobbyEntry } from "../../game/lobby.js";
import { NOBODY_THERE, statusOf, YOURS } from "../../text/lobby.js";
import { boardNameOf, nameOf } from "../../text/room.js";
import { isNarrow } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import { beside, centre, type Display, type Row, type Span, span } from "./layout.js";
import { listView } from "./list.js";
import { boardPreview } from "./preview.js";

const HEADINGS = ["Room", "X", "O", "Board", "Game", "Moves", ""];
/** The width of the list's pointer. */
const POINTER = 2;
/** The width of each column of names. The least holds `Computer` and the gap after it. */
const NAME = { least: 10, most: 22 };
/** The gap after a board's name, which keeps it from reading as one phrase with the status. */
const BOARD_GAP = 2;
const CODE = 7;
/** The widths of a board's picture. A big one takes two columns a cell and `margins`, or in full colour as little as one. */
const PREVIEW = { least: 12, usual: 18, margins: 8 };

/** The lobby's entries and, where there is space, the board of the selected one, if need be in place of the codes. */
export function lobbyTable(
  entries: readonly LobbyEntry[],
  selected: number,
  display: Display,
  width: number,
  height: number,
): Row[] {
  const isShort = isNarrow(display);
  const longestBoard = Math.max(...entries.map(({ room }) => boardNameOf(room.rules).length), "Board".length);
  const board = isShort ? 0 : longestBoard + BOARD_GAP;
  const [status, moves] = [NOBODY_THERE.length + 1, "Moves".length + 1];
  const note = !isShort && entries.some(({ isOwn, others }) => isOwn || others > 0) ? YOURS.length + 1 : 0;
  const spare = width - POINTER - board - status - moves - note - 2 * NAME.least;

  // The widest board that fits decides, so that the columns stay still as the selection moves.
  const leastFor = (cols: number): number =>
    Math.max(PREVIEW.least, glyphsFor(display).hasTints ? cols + 1 : 2 * cols + 6);
  const cols = Math.max(0, ...entries.map(({ room }) => room.rules.cols).filter((each) => leastFor(each) <= spare));
  const hasPreview = !isShort && cols > 0;
  const code = isShort || spare - (hasPreview ? leastFor(cols) : 0) < CODE ? 0 : CODE;
  const preview = hasPreview ? Math.min(spare - code, Math.max(PREVIEW.usual, 2 * cols + PREVIEW.margins)) : 0;
  const free = spare - code + 2 * NAME.least;
  const names = Math.min(2 * NAME.most, free - preview);
  const widths = [code, Math.floor(names / 2), Math.ceil(names / 2), board, status, moves, note];
  const items = entries.map((entry) => ({ cells: cellsOf(entry, isShort), isDim: isIdle(entry) }));
  const gapBelow = isShort ? 0 : 1;
  const list = listView({ headings: HEADINGS, widths, items, selected }, display, width - preview, height - gapBelow);

  const room = entries[selected]?.room;
  if (!room?.game || preview === 0) return list;
  const picture = boardPreview(room.game, room.rules, display, preview - 1, list.length - 1);
  const fromTop = list.map((_, y) => picture[y - 1] ?? []);
  return beside(list, centre(fromTop, preview - 1), 1);
}

function isIdle({ status, isOwn }: LobbyEntry): boolean {
  return !isOwn && (status === "abandoned" || status === "finished");
}

/** In a short row, `yours` follows `live`, and takes the place of any other status. */
function cellsOf(entry: LobbyEntry, isShort: boolean): (string | Span)[] {
  const { room, status, isOwn, others } = entry;
  const note = isOwn ? span(YOURS, "warn", "bold") : span(others > 0 ? `+${others}` : "", "dim");
  const said = status === "live" ? span(statusOf(entry), "good", "bold") : statusOf(entry);
  const ownStatus = status === "live" ? span(`${statusOf(entry)}, ${YOURS}`, "good", "bold") : note;
  const moves = String(room.game?.moves.length ?? 0).padStart("Moves".length);
  return [
    room.code,
    nameOf(room, "X"),
    nameOf(room, "O"),
    boardNameOf(room.rules),
    isShort && isOwn ? ownStatus : said,
    moves,
    note,
  ];
}

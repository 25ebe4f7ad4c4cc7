import type { WaitingMatch } from "@tictactoe/shared/protocol";
import {
  describeOthers,
  describeWaiting,
  liveCountOf,
  NO_GAMES,
  NOBODY_THERE,
  statusOf,
  YOURS,
} from "../../text/lobby.js";
import { boardNameOf, nameOf } from "../../text/room.js";
import {
  entriesOf,
  type Lobby,
  type LobbyEntry,
  liveGames,
  loadLobby,
  optionsToPlay,
} from "../../view-models/lobby.js";
import { andThen, followRoom, openHome, openPage, showPage } from "../navigation.js";
import { attempt, resume, spectate, startGame } from "../requests.js";
import type { Change, Effect, LobbyPage, Next, PageMessage, Session, State } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { beside, centre, centreEach, type Display, type Row, type Span, span, wrap } from "../widgets/layout.js";
import { listKeys, listView, pageSizeFor, selectionAfter } from "../widgets/list.js";
import { boardPreview } from "../widgets/preview.js";

const LIST_ROOMS: Effect = { type: "task", task: listRooms };
const REFRESH: Effect = { type: "startTimer", name: "refresh", ms: 1000 };
const WIDTH_OF_ALL_KEYS = 72;

/** Shows the lobby, and asks for the first list. */
export function openLobby(state: State): Next {
  return openPage(state, { type: "lobby" }, LIST_ROOMS);
}

/** Shows the lobby until a game is live, and then one live game after another. */
export function watchLiveGames(state: State): Next {
  const task = attempt(async ({ client, signal, send }) => {
    for await (const room of liveGames(client, signal, () => send(returnToLobby)))
      send((now) => followRoom(now, room, "spectator"));
  });
  return andThen(openLobby(state), (lobby) => ({ state: lobby, effects: [{ type: "task", task }] }));
}

/** Shows the lobby after a room that the client has already left. The search for a live game is not cancelled. */
function returnToLobby(state: State): Next {
  const lastRoom = state.lastRoom && { ...state.lastRoom, isFollowed: false };
  return showPage({ ...state, lastRoom }, { type: "lobby" }, { type: "unfollow" }, LIST_ROOMS);
}

async function listRooms({ client }: Session): Promise<Change> {
  const lobby = await loadLobby(client);
  return (state) =>
    state.page.type === "lobby" ? showPage(state, withLobby(state, state.page, lobby), REFRESH) : { state };
}

/** Keeps the list fresh, asking again a second after each answer. Choosing a room watches it, or resumes one's own. */
export function updateLobby(state: State, page: LobbyPage, message: PageMessage): Next {
  if (message.type === "failed") return { state, effects: [REFRESH] };
  if (message.type === "timer") return { state, effects: [LIST_ROOMS] };
  const key = message.type === "key" ? message.key : undefined;
  const match = offeredMatch(page);
  if (key === "escape") return openHome(state);
  if (key === "p" && match) return startGame(state, optionsToPlay(match));
  if (key === "n" && match) return showPage(state, { ...page, passedOver: (page.passedOver ?? 0) + 1 });

  const entries = entriesOn(state, page);
  const selection = selectionAfter(message, selectedIndex(entries, page), entries.length, pageSizeFor(state.display));
  const entry = selection && entries[selection.index];
  if (!selection || !entry) return { state };
  const { code } = entry.room;
  if (!selection.isChosen) return showPage(state, { ...page, selected: code });
  return entry.isOwn ? resume(state, code) : spectate(state, code);
}

/** If the selected room has gone from the list, the one that takes its place is selected. */
function withLobby(state: State, page: LobbyPage, lobby: Lobby): LobbyPage {
  const entries = entriesOf(lobby, state.connection.playerId);
  if (entries.some(({ room }) => room.code === page.selected)) return { ...page, lobby };
  const index = Math.min(selectedIndex(entriesOn(state, page), page), entries.length - 1);
  return { ...page, lobby, selected: entries[index]?.room.code };
}

function entriesOn({ connection }: State, { lobby }: LobbyPage): LobbyEntry[] {
  return lobby ? entriesOf(lobby, connection.playerId) : [];
}

function selectedIndex(entries: readonly LobbyEntry[], { selected }: LobbyPage): number {
  const index = entries.findIndex(({ room }) => room.code === selected);
  return Math.max(0, index);
}

function offeredMatch({ lobby, passedOver = 0 }: LobbyPage): WaitingMatch | undefined {
  const waiting = lobby?.live.waiting ?? [];
  return waiting[passedOver % waiting.length];
}

/** The public rooms, one a row, beside the selected one's board. */
export function viewLobby(state: State, page: LobbyPage): Content {
  const { display } = state;
  const { lobby } = page;
  const entries = entriesOn(state, page);
  const selected = selectedIndex(entries, page);
  const entry = entries[selected];
  const match = offeredMatch(page);

  const said: Row[] = lobby && entry ? wrap(summaryOf(lobby, entry), innerWidth(display)) : [];
  const offer = match ? wrap(describeWaiting(match), innerWidth(display), "good", "bold") : [];
  const hasOneKeyRow = display.width >= WIDTH_OF_ALL_KEYS;
  const keys: KeyHint[] = [];
  if (match) keys.push(["p", "play them"]);
  if ((lobby?.live.waiting.length ?? 0) > 1) keys.push(["n", "who else"]);
  if (!match && hasOneKeyRow && entries.length > pageSizeFor(display)) keys.push(["pgup pgdn", "page"]);
  return {
    corner: [span("lobby", "bold")],
    message: [...said, ...offer],
    footer: { messageRows: 2, keyRows: hasOneKeyRow ? 1 : 2 },
    keys: listKeys(display, entry && (entry.isOwn ? "resume" : "watch"), keys),
    body(width, height) {
      if (entry) return lobbyTable(entries, selected, display, width, height);
      if (!lobby) return centreEach([[span("Looking...", "dim")]], width);
      const advice = wrap("Waiting: the next one will appear here.", width, "dim");
      return centreEach([[span(NO_GAMES, "bold")], [], ...advice], width);
    },
  };
}

function summaryOf(lobby: Lobby, selected: LobbyEntry): string {
  const count = liveCountOf(lobby);
  return selected.others > 0 ? `${count} ${describeOthers(selected)}` : count;
}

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
function lobbyTable(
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

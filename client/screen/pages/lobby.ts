import { describeOthers, describeWaiting, liveCountOf, NO_GAMES, statusOf, YOURS } from "../../text/lobby.js";
import { boardNameOf, nameOf } from "../../text/room.js";
import {
  entriesOf,
  type Lobby,
  type LobbyEntry,
  liveGames,
  loadLobby,
  optionsToPlay,
} from "../../view-models/lobby.js";
import type { App } from "../app.js";
import { followRoom, leavePage, openHome, spectate, startGame } from "../navigation.js";
import { resume } from "../seats.js";
import { frame, innerWidth, isNarrow, type KeyHints } from "../widgets/frame.js";
import { centreEach, type Display, type Input, type Row, type Span, span, wrap } from "../widgets/layout.js";
import { chooseFrom, listKeys, listView, pageSizeFor } from "../widgets/list.js";
import { withPreview } from "../widgets/preview.js";

const REFRESH_MS = 1000;
const WIDTH_OF_ALL_KEYS = 72;
const WIDTH_FOR_CODES = 80;

/** Shows the lobby, and keeps its list fresh. */
export function openLobby(app: App): void {
  leavePage(app);
  showLobby(app);
}

/** Shows the lobby until a game is live, and then one live game after another. */
export function watchLiveGames(app: App): void {
  openLobby(app);
  const { client, signal } = app;
  const ifWanted = (step: () => void): void => app.change(signal.aborted ? undefined : step);
  const search = async (): Promise<void> => {
    for await (const room of liveGames(client, signal, () => ifWanted(() => returnToLobby(app))))
      ifWanted(() => followRoom(app, room, "spectator"));
  };
  app.when(search());
}

/** Shows the lobby after a room that the client has already left. The search for a live game is not cancelled. */
function returnToLobby(app: App): void {
  if (app.lastRoom) app.lastRoom.isLeft = true;
  app.lastRoom?.model.stop();
  showLobby(app);
}

/** The public rooms, one a row, beside the selected one's board. Choosing a room watches it, or resumes one's own. */
function showLobby(app: App): void {
  let lobby: Lobby | undefined;
  let entries: LobbyEntry[] = [];
  let matchesPassedOver = 0;
  const list = { selected: 0 };
  const offeredMatch = () => lobby?.live.waiting[matchesPassedOver % lobby.live.waiting.length];

  const refresh = (): void => {
    if (app.page === page) app.when(loadLobby(app.client), show, refreshSoon);
  };
  const refreshSoon = (): void => app.after(REFRESH_MS, refresh);
  /** The selection stays on its room, or else on the one that takes its place. */
  const show = (fresh: Lobby): void => {
    const code = entries[list.selected]?.room.code;
    lobby = fresh;
    entries = entriesOf(fresh, app.playerId);
    const index = entries.findIndex(({ room }) => room.code === code);
    list.selected = index >= 0 ? index : Math.max(0, Math.min(list.selected, entries.length - 1));
    refreshSoon();
  };

  const update = (input: Input): void => {
    const match = offeredMatch();
    const entry = chooseFrom(entries, list, input, app.display);
    if (entry) (entry.isOwn ? resume : spectate)(app, entry.room.code);
    else if (input.key === "escape") openHome(app);
    else if (input.key === "p" && match) startGame(app, optionsToPlay(match));
    else if (input.key === "n" && match) matchesPassedOver++;
  };

  const view = (): Row[] => {
    const { display } = app;
    const entry = entries[list.selected];
    const match = offeredMatch();
    const others = entry?.others ? describeOthers(entry) : "";
    const said = lobby && entry ? wrap(`${liveCountOf(lobby)} ${others}`.trim(), innerWidth(display)) : [];
    const offer = match ? wrap(describeWaiting(match), innerWidth(display), "good", "bold") : [];
    const hasOneKeyRow = display.width >= WIDTH_OF_ALL_KEYS;
    const keys: KeyHints = [
      match && ["p", "play them"],
      (lobby?.live.waiting.length ?? 0) > 1 && ["n", "who else"],
      !match && hasOneKeyRow && entries.length > pageSizeFor(display) && ["pgup pgdn", "page"],
    ];
    return frame(app, {
      corner: [span("lobby", "bold")],
      message: [...said, ...offer],
      footer: { messageRows: 2, keyRows: hasOneKeyRow ? 1 : 2 },
      keys: listKeys(display, entry && (entry.isOwn ? "resume" : "watch"), keys),
      body(width, height) {
        if (entry) return lobbyTable(entries, list.selected, display, width, height);
        if (!lobby) return centreEach([[span("Looking...", "dim")]], width);
        const advice = wrap("Waiting: the next one will appear here.", width, "dim");
        return centreEach([[span(NO_GAMES, "bold")], [], ...advice], width);
      },
    });
  };

  const page = { type: "lobby", update, view } as const;
  app.page = page;
  refresh();
}

/** The lobby's entries and, where there is space, the board of the selected one. */
function lobbyTable(entries: LobbyEntry[], selected: number, display: Display, width: number, height: number): Row[] {
  const isShort = isNarrow(display);
  const ifWide = (heading: string): string | false => !isShort && heading;
  const codeHeading = display.width >= WIDTH_FOR_CODES && "Room";
  const headings = [codeHeading, "X", "O", ifWide("Board"), "Game", ifWide("Moves"), ifWide("")];
  const items = entries.map((entry) => ({ cells: cellsOf(entry, isShort), isDim: isIdle(entry) }));
  const list = listView({ headings, names: [1, 2], items, selected }, display, height - (isShort ? 0 : 1));
  return withPreview(list, entries[selected]?.room.game ?? undefined, display, width);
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
  const names = [nameOf(room, "X"), nameOf(room, "O")];
  return [room.code, ...names, boardNameOf(room.rules), isShort && isOwn ? ownStatus : said, moves, note];
}

import type { WaitingMatch } from "@tictactoe/shared/protocol";
import { entriesOf, type Lobby, type LobbyEntry, optionsToPlay } from "../../game/lobby.js";
import { describeOthers, describeWaiting, liveCountOf, NO_GAMES } from "../../text/lobby.js";
import type { PageMessage } from "../messages.js";
import { openHome, openPage, request, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { type Content, innerWidth, type KeyHint } from "../widgets/frame.js";
import { centreEach, type Row, span, wrap } from "../widgets/layout.js";
import { listKeys, pageSizeFor, selectionAfter } from "../widgets/list.js";
import { lobbyTable } from "../widgets/lobby-table.js";

/** The list of public rooms. */
export interface LobbyPage {
  readonly type: "lobby";
  /** Missing until the first list arrives. */
  readonly lobby?: Lobby;
  /** A code rather than an index, so that the selection stays on its room when the list changes order. */
  readonly selected?: string;
  /** How many of the waiting quick matches the user has passed over. */
  readonly passedOver?: number;
}

const REFRESH_MS = 1000;
const WIDTH_OF_ALL_KEYS = 72;

/** Shows the lobby, and asks for the first list. */
export function openLobby(state: State): Next {
  return openPage(state, { type: "lobby" }, { type: "listRooms" });
}

/** Shows the lobby after a room that the client has already left. The search for a live game is not cancelled. */
export function returnToLobby(state: State): Next {
  const lastRoom = state.lastRoom && { ...state.lastRoom, isFollowed: false };
  return showPage({ ...state, lastRoom }, { type: "lobby" }, { type: "unfollow" }, { type: "listRooms" });
}

/** Keeps the list fresh, asking again a second after each answer. Choosing a room watches it, or resumes one's own. */
export function updateLobby(state: State, page: LobbyPage, message: PageMessage): Next {
  const refresh = { type: "startTimer", name: "refresh", ms: REFRESH_MS } as const;
  if (message.type === "lobby") return showPage(state, withLobby(state, page, message.lobby), refresh);
  if (message.type === "failed") return { state, effects: [refresh] };
  if (message.type === "timer") return { state, effects: [{ type: "listRooms" }] };

  const key = message.type === "key" ? message.key : undefined;
  const match = offeredMatch(page);
  if (key === "escape") return openHome(state);
  if (key === "p" && match) return request(state, { type: "create", options: optionsToPlay(match) });
  if (key === "n" && match) return showPage(state, { ...page, passedOver: (page.passedOver ?? 0) + 1 });

  const entries = entriesOn(state, page);
  const selection = selectionAfter(message, selectedIndex(entries, page), entries.length, pageSizeFor(state.display));
  const entry = selection && entries[selection.index];
  if (!selection || !entry) return { state };
  const { code } = entry.room;
  if (!selection.isChosen) return showPage(state, { ...page, selected: code });
  return entry.isOwn ? resume(state, code) : request(state, { type: "watch", code });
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

import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { boardNameOf, nameOf, progressOf } from "../../text/room.js";
import type { PageMessage } from "../messages.js";
import { openHome, openPage, request, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { type Content, isNarrow } from "../widgets/frame.js";
import { centreEach, span, wrap } from "../widgets/layout.js";
import { listKeys, listView, selectionAfter } from "../widgets/list.js";

/** The list of public rooms. */
export interface LobbyPage {
  readonly type: "lobby";
  /** Missing until the first list arrives. */
  readonly rooms?: readonly RoomSnapshot[];
  /** A code rather than an index, so that the selection stays on its room when the list changes order. */
  readonly selected?: string;
}

const REFRESH_MS = 1000;

/** Shows the lobby, and asks for the first list. */
export function openLobby(state: State): Next {
  return openPage(state, { type: "lobby" }, { type: "listRooms" });
}

/** Keeps the list fresh, asking again a second after each answer. Choosing a room watches it. */
export function updateLobby(state: State, page: LobbyPage, message: PageMessage): Next {
  const refresh = { type: "startTimer", name: "refresh", ms: REFRESH_MS } as const;
  if (message.type === "lobby") {
    const { rooms } = message.lobby;
    return showPage(state, { ...page, rooms, selected: page.selected ?? rooms[0]?.code }, refresh);
  }
  if (message.type === "failed") return { state, effects: [refresh] };
  if (message.type === "timer") return { state, effects: [{ type: "listRooms" }] };
  if (message.type === "key" && message.key === "escape") return openHome(state);

  const selection = selectionAfter(message, selectedIndex(page));
  const code = selection && page.rooms?.[selection.index]?.code;
  if (!selection || !code) return { state };
  return selection.isChosen ? request(state, { type: "watch", code }) : showPage(state, { ...page, selected: code });
}

function selectedIndex({ rooms = [], selected }: LobbyPage): number {
  const index = rooms.findIndex((room) => room.code === selected);
  return Math.max(0, index);
}

/** The public rooms, one a row. */
export function viewLobby({ display }: State, page: LobbyPage): Content {
  const { rooms } = page;
  const running = rooms?.filter((room) => room.game?.turn).length;
  const live =
    running === 0 ? "No game is live. Waiting for one..." : `${running} live ${running === 1 ? "game" : "games"}`;
  return {
    corner: [span("lobby", "bold")],
    message: rooms?.length ? [[span(live)]] : [],
    keys: listKeys(display, rooms?.length ? "watch" : undefined),
    body(width, height) {
      if (!rooms) return centreEach([[span("Looking...", "dim")]], width);
      if (rooms.length === 0)
        return centreEach(
          [[span("No games are on.", "bold")], [], ...wrap("Waiting: the next one will appear here.", width, "dim")],
          width,
        );

      const [code, board] = isNarrow(display) ? [0, 0] : [8, rooms.some((room) => room.rules.variant) ? 10 : 7];
      const name = Math.min(24, Math.floor((width - 12 - code - board) / 2));
      const items = rooms.map((room) => ({ cells: columnsOf(room), isDim: !room.game?.turn }));
      const columns = { headings: ["Room", "X", "O", "Board", "Game"], widths: [code, name, name, board, 10] };
      return listView({ ...columns, items, selected: selectedIndex(page) }, display, width, height);
    },
  };
}

function columnsOf(room: RoomSnapshot): string[] {
  return [room.code, nameOf(room, "X"), nameOf(room, "O"), boardNameOf(room.rules), progressOf(room.game)];
}

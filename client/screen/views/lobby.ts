import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { nameOf, progressOf } from "../../follow/wording.js";
import { selectedRow } from "../handle.js";
import type { LobbyPage } from "../state.js";
import { type Content, isNarrow, listKeys } from "./frame.js";
import { centreEach, type Display, span, wrap } from "./layout.js";
import { tableView } from "./table.js";

/** The public rooms, one a row. */
export function lobbyView(page: LobbyPage, display: Display): Content {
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

      const [code, board] = isNarrow(display) ? [0, 0] : [8, 7];
      const name = Math.min(24, Math.floor((width - 12 - code - board) / 2));
      const rows = rooms.map((room) => ({ cells: cellsOf(room), isDim: !room.game?.turn }));
      const columns = { headings: ["Room", "X", "O", "Board", "Game"], widths: [code, name, name, board, 10] };
      return tableView({ ...columns, rows, selected: selectedRow(page) }, display, width, height);
    },
  };
}

function cellsOf(room: RoomSnapshot): string[] {
  return [
    room.code,
    nameOf(room, "X"),
    nameOf(room, "O"),
    `${room.rules.rows}x${room.rules.cols}`,
    progressOf(room.game),
  ];
}

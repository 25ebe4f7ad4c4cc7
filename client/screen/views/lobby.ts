import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { nameOf, progressOf } from "../../follow/wording.js";
import { selectedRow } from "../handle.js";
import type { LobbyPage } from "../state.js";
import { type Content, isNarrow } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import {
  centre,
  centreEach,
  clickable,
  type Display,
  fit,
  type Line,
  type Style,
  scrollTo,
  span,
  wrap,
} from "./layout.js";

/** The public rooms, one a row. */
export function lobbyView(page: LobbyPage, display: Display): Content {
  const { rooms } = page;
  const running = rooms?.filter((room) => room.game?.turn).length;
  const glyphs = glyphsFor(display);
  const live =
    running === 0 ? "No game is live. Waiting for one..." : `${running} live ${running === 1 ? "game" : "games"}`;
  return {
    corner: [span("lobby", "bold")],
    message: rooms?.length ? [[span(live)]] : [],
    keys: [
      ...(rooms?.length
        ? ([
            [glyphs.upDown, "choose"],
            ["enter", "watch"],
          ] as const)
        : []),
      ["esc", "home"],
      ["q", "quit"],
    ],
    body(width, height) {
      if (!rooms) return centreEach([[span("Looking...", "dim")]], width);
      if (rooms.length === 0)
        return centreEach(
          [[span("No games are on.", "bold")], [], ...wrap("Waiting: the next one will appear here.", width, "dim")],
          width,
        );

      const selected = selectedRow(page);
      const codeWidth = isNarrow(display) ? 0 : 8;
      const nameWidth = Math.min(26, Math.floor((width - 12 - codeWidth) / 2));
      const widths = [2, codeWidth, nameWidth, nameWidth, 10];
      const columns = (texts: string[], ...styles: Style[]): Line =>
        texts.flatMap((text, column) => {
          const size = widths[column] ?? 0;
          return size === 0 ? [] : [...fit([span(text)], size - 1), span(" ")].map((each) => ({ ...each, styles }));
        });
      const rows = rooms.map((room, row) => {
        const styles: Style[] = row === selected ? ["good", "bold", "inverse"] : room.game?.turn ? [] : ["dim"];
        return clickable(columns([row === selected ? glyphs.pointer : "", ...cellsOf(room)], ...styles), { row });
      });
      const first = scrollTo(selected, rows.length, height - 2);
      const table = [[], columns(["", "Room", "X", "O", "Game"], "dim"), ...rows.slice(first, first + height - 2)];
      return centre([...table, ...Array(height - table.length).fill([])], width);
    },
  };
}

function cellsOf(room: RoomSnapshot): string[] {
  return [room.code, nameOf(room, "X"), nameOf(room, "O"), progressOf(room.game)];
}

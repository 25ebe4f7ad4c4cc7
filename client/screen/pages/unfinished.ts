// The player's unfinished games, and the page that lists them all.
import { isTournamentCode, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { symbolToPlay } from "../../game/viewpoint.js";
import { opponentOf, turnOf } from "../../text/own-games.js";
import { boardNameOf } from "../../text/room.js";
import type { PageMessage } from "../messages.js";
import { openHome, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { type Content, isNarrow } from "../widgets/frame.js";
import { centreEach, span } from "../widgets/layout.js";
import { listKeys, listView, pageSizeFor, selectionAfter } from "../widgets/list.js";
import type { HomePage } from "./home.js";

/** An unfinished game, in words. Of a room that the server has not described, only the code is known. */
export interface UnfinishedGame {
  readonly code: string;
  readonly opponent: string;
  readonly board: string;
  readonly turn: string;
  readonly isOwnTurn: boolean;
}

/** The player's unfinished games, latest first. */
export function unfinishedGames({ resumable, ownRooms, lastRoom, connection }: State): UnfinishedGame[] {
  return resumable.map((code) => {
    const listed = ownRooms.find((each) => each.code === code);
    const isNewer = lastRoom?.room.code === code && lastRoom.room.version > (listed?.version ?? -1);
    const room = isNewer ? lastRoom.room : listed;
    const kind = isTournamentCode(code) ? "Tournament" : "Room";
    if (!room) return { code, opponent: `${kind} ${code}`, board: "", turn: "", isOwnTurn: false };
    const viewpoint = { room, playerId: connection.playerId };
    return {
      code,
      opponent: opponentOf(viewpoint),
      board: boardNameOf(room.rules),
      turn: turnOf(viewpoint),
      isOwnTurn: symbolToPlay(viewpoint) !== undefined,
    };
  });
}

/** Takes a fresh list. A code that no list has had is kept: a tournament, or a room that was left since the list was asked for. */
export function receiveOwnRooms(state: State, ownRooms: readonly RoomSnapshot[]): State {
  const listed = new Set([...state.ownRooms, ...ownRooms].map(({ code }) => code));
  const resumable = [...ownRooms.map(({ code }) => code), ...state.resumable.filter((code) => !listed.has(code))];
  return { ...state, ownRooms, resumable };
}

/** Choosing a game returns to it. */
export function updateUnfinished(state: State, page: HomePage, message: PageMessage): Next {
  if (message.type === "key" && message.key === "escape") return openHome(state);
  const { resumable } = state;
  const current = Math.max(0, resumable.indexOf(page.selected));
  const selection = selectionAfter(message, current, resumable.length, pageSizeFor(state.display));
  const code = selection && resumable[selection.index];
  if (!selection || !code) return { state };
  return selection.isChosen ? resume(state, code) : showPage(state, { ...page, selected: code });
}

/** The games, one a row. */
export function viewUnfinished(state: State, page: HomePage): Content {
  const { display } = state;
  const games = unfinishedGames(state);
  const selected = Math.max(0, state.resumable.indexOf(page.selected));
  return {
    corner: [span("unfinished", "bold")],
    message: games.length > 0 ? [[span(`Game ${selected + 1} of ${games.length}`, "dim")]] : [],
    footer: { messageRows: 1, keyRows: isNarrow(display) ? 2 : 1 },
    keys: listKeys(display, games.length > 0 ? "resume" : undefined),
    body(width, height) {
      if (games.length === 0) return centreEach([[span("You have no unfinished game.", "bold")]], width);
      const items = games.map(({ code, opponent, board, turn, isOwnTurn }) => ({
        cells: [code, opponent, board, span(turn, isOwnTurn ? "good" : "dim")],
      }));
      const widths = isNarrow(display) ? [0, width - 22, 9, 11] : [8, 28, 10, 11];
      const list = { headings: ["Room", "Against", "Board", "Turn"], widths, items, selected };
      return listView(list, display, width, Math.min(height, games.length + 2));
    },
  };
}

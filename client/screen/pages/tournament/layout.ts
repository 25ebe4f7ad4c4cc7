// How the tournament's page shares out the window.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { State } from "../../state.js";
import { type BoardGrid, gridFor } from "../../widgets/board-grid.js";
import { type Footer, innerWidth, isNarrow } from "../../widgets/frame.js";
import type { Display } from "../../widgets/layout.js";
import type { TournamentPage } from "./page.js";

/** The columns between the standings and what is beside them. */
export const GUTTER = 3;
const WIDTH_OF_ALL_KEYS = 110;
const WIDEST_PAGE = 170;

/** The parts of the page once it has started. */
interface Layout {
  readonly footer: Footer;
  /** The rows for the title and the progress. */
  readonly headingRows: number;
  readonly tableWidth: number;
  /** The width beside the table; 0 in a narrow window. */
  readonly sideWidth: number;
  /** The height of the table, and of what is beside it. */
  readonly height: number;
}

/** The layout for a window. */
export function layoutFor(display: Display): Layout {
  const width = Math.min(WIDEST_PAGE, innerWidth(display));
  const footer = { messageRows: 2, keyRows: display.width < WIDTH_OF_ALL_KEYS ? 2 : 1 };
  const headingRows = display.height >= 30 ? 4 : display.height >= 20 ? 3 : 1;
  const tableWidth = isNarrow(display) ? width : Math.max(36, Math.min(60, Math.floor(width * 0.45)));
  // The frame has a header, and in a tall window a blank row above the keys. One more parts the body from the message.
  const frameRows = 1 + footer.messageRows + footer.keyRows + (display.height >= 25 ? 2 : 0);
  const height = display.height - frameRows - headingRows;
  return { footer, headingRows, tableWidth, sideWidth: Math.max(0, width - tableWidth - GUTTER), height };
}

/** Whether the invitation and the list of entrants fit side by side. */
export function hasRoomForBoth({ width }: Display): boolean {
  return width >= 110;
}

/** Whether the page shows the invitation, as it does at first while the tournament is open. */
export function showsInvitation(page: TournamentPage, { state }: TournamentSnapshot): boolean {
  return page.wantsInvitation ?? state === "open";
}

/** The places for boards: no more than there can be games at once. */
export function boardGridFor(display: Display, { rules, standings, concurrency }: TournamentSnapshot): BoardGrid {
  const { sideWidth, height } = layoutFor(display);
  return gridFor(rules, Math.min(concurrency ?? Infinity, standings.length >> 1), sideWidth, height);
}

/** How many games the screen has room to draw just now, and so should follow. */
export function boardsWanted({ page, tournament, display }: State): number {
  if (page.type !== "tournament" || tournament?.snapshot.state !== "running") return 0;
  return showsInvitation(page, tournament.snapshot) ? 0 : boardGridFor(display, tournament.snapshot).count;
}

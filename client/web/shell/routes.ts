import type { FunctionComponent } from "preact";
import { HistoryPage } from "../pages/history.js";
import { HomePage } from "../pages/home/page.js";
import { LobbyPage } from "../pages/lobby.js";
import { NotFoundPage } from "../pages/not-found.js";
import { ReplayPage } from "../pages/replay/page.js";
import { RoomPage } from "../pages/room/page.js";
import { NewTournamentPage } from "../pages/tournament/new-page.js";
import { TournamentPage } from "../pages/tournament/page.js";
import type { PageProps } from "./page.js";

/** Each page, by what follows `#`. A name must not look like a code: six characters, or `t` and six more. */
const ROUTES: readonly (readonly [RegExp, FunctionComponent<PageProps>])[] = [
  [/^$/, HomePage],
  [/^([a-z\d]{6})$/i, RoomPage],
  [/^(t[a-z\d]{6})(?:\/([a-z\d]{6}))?$/i, TournamentPage],
  [/^tournament$/, NewTournamentPage],
  [/^lobby$/, LobbyPage],
  [/^history$/, HistoryPage],
  [/^game\/(.*)$/, ReplayPage],
];

/** The page for what follows `#`, and the code or id that it names. */
export function routeFor(path: string): { Page: FunctionComponent<PageProps>; id: string; detail?: string } {
  for (const [pattern, Page] of ROUTES) {
    const match = pattern.exec(path);
    if (match) return { Page, id: match[1] ?? "", detail: match[2] };
  }
  return { Page: NotFoundPage, id: "" };
}

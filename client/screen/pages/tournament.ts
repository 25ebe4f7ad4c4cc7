// The tournament's page: what each key does there, and how it shares out the window.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { mayEnter, pairingOf, standingOf } from "../../view-models/followed-tournament.js";
import { mostGamesAtOnce } from "../../view-models/live-boards.js";
import { type Action, offered } from "../../view-models/model.js";
import type { App } from "../app.js";
import { openHome, ownGameIn, showTournament } from "../navigation.js";
import { actionForKey, hintsFor, requestReplay, resume, spectate, takeAction } from "../requests.js";
import type { CurrentTournament, TournamentPage } from "../state.js";
import { type Footer, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { shareKey } from "../widgets/invitation.js";
import type { Display, Input } from "../widgets/layout.js";
import { pageSizeFor, selectionAfter } from "../widgets/list.js";
import { type BoardGrid, gridFor } from "../widgets/preview.js";
import { openGames } from "./tournament-games.js";

/** A key that only this front end has, its label, and what it does. */
interface PageKey {
  readonly hint: KeyHint;
  run(): void;
}

const MOVING_KEYS = ["up", "down", "pageup", "pagedown", "home", "end"];

/** Selects an entrant, watches a game, or runs one of the page's actions. */
export function updateTournament(app: App, page: TournamentPage, input: Input): void {
  const { key = "" } = input;
  const boards = page.tournament.boards.state.rooms.slice(0, boardsWanted(app));
  const board = /^[1-9]$/.test(key) && boards[Number(key) - 1];
  const action = actionForKey(key, actionsOn(page));
  if (input.item !== undefined || MOVING_KEYS.includes(key)) select(app, page, input);
  else if (board) spectate(app, board.code);
  else if (action) takeAction(app, action);
  else if (key === "escape" && selectedIn(page)) page.selected = undefined;
  else if (key === "escape") openHome(app);
  else
    pageKeysOn(app, page)
      .find(({ hint }) => hint[0] === key)
      ?.run();
}

function selectedIn({ tournament, selected = "" }: TournamentPage): Standing | undefined {
  return standingOf(tournament.snapshot, selected);
}

/** The hints for what can be done just now, the most needed first. */
export function hintsOn(app: App, page: TournamentPage): KeyHint[] {
  const actions = actionsOn(page);
  const primary = actions.filter(({ isPrimary }) => isPrimary);
  const others = actions.filter(({ isPrimary }) => !isPrimary);
  return [
    ...hintsFor(primary, app.display),
    ...pageKeysOn(app, page).map(({ hint }) => hint),
    ...hintsFor(others, app.display),
    ["esc", selectedIn(page) ? "back" : "home"],
  ];
}

/** The model's actions, with those on the entrant whom the organiser has selected, or else on the viewer. */
function actionsOn(page: TournamentPage): Action[] {
  const { model, snapshot } = page.tournament;
  const { id } = model.client.player;
  const entrant = (snapshot.organiser === id && selectedIn(page)) || standingOf(snapshot, id);
  return offered([...model.actions, ...(entrant ? model.actionsOn(entrant) : [])]);
}

function pageKeysOn(app: App, page: TournamentPage): PageKey[] {
  const { snapshot, part } = page.tournament;
  const selected = selectedIn(page);
  const isInviting = showsInvitation(page);
  const key = (name: string, does: string, run: () => void): PageKey => ({ hint: [name, does], run });
  const ownRoom = part === "playing" && pairingOf(snapshot, app.playerId)?.room;
  const ownGame = ownGameIn(app)?.room.game;
  const share = isInviting && shareKey(app.guests);
  const mayToggle = mayEnter(snapshot) && !(snapshot.state === "open" && hasRoomForBoth(app.display));
  const toggle = () => Object.assign(page, { wantsInvitation: !isInviting, selected: undefined });
  const keys = [
    ownRoom && key("enter", "your game", () => resume(app, ownRoom)),
    share && key(...share, () => app.request(app.context.connector.startSharing())),
    ownGame?.turn === null && key("r", "replay", () => requestReplay(app, ownGame.id, () => showTournament(app))),
    snapshot.state === "running" && key("w", "watch", () => watchGame(app, page.tournament, selected)),
    snapshot.played > 0 &&
      key("g", selected ? "their games" : "games", () => openGames(app, page.tournament, selected?.id)),
    mayToggle && key("i", isInviting ? "entrants" : "invite", toggle),
  ];
  return keys.flatMap((each) => each || []);
}

/** Watches the selected entrant's game, or else the first that is drawn. The player's own is not for watching. */
function watchGame(app: App, { snapshot, boards }: CurrentTournament, selected?: Standing): void {
  const own = pairingOf(snapshot, app.playerId);
  const others = snapshot.playing.filter((pairing) => pairing !== own).map(({ room }) => room);
  const first = boards.state.rooms.find(({ code }) => others.includes(code))?.code ?? others[0];
  const code = selected && selected.id !== app.playerId ? pairingOf(snapshot, selected.id)?.room : first;
  if (code) spectate(app, code);
  else app.notice = selected ? `${selected.name} is not playing.` : "No game is on just now.";
}

/** The first arrow selects the first entrant. */
function select({ display }: App, page: TournamentPage, input: Input): void {
  const { standings } = page.tournament.snapshot;
  const current = standings.findIndex(({ id }) => id === page.selected);
  page.selected = standings[selectionAfter(input, current, standings.length, pageSizeFor(display))]?.id;
  if (page.selected && !hasRoomForBoth(display)) page.wantsInvitation = false;
}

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
export function showsInvitation(page: TournamentPage): boolean {
  return page.wantsInvitation ?? page.tournament.snapshot.state === "open";
}

/** The places for boards: no more than there can be games at once. */
export function boardGridFor(display: Display, tournament: TournamentSnapshot): BoardGrid {
  const { sideWidth, height } = layoutFor(display);
  return gridFor(tournament.rules, mostGamesAtOnce(tournament), sideWidth, height);
}

/** How many games the screen has room to draw just now, and so should follow. */
export function boardsWanted({ page, tournament, display }: App): number {
  if (page.type !== "tournament" || tournament?.snapshot.state !== "running") return 0;
  return showsInvitation(page) ? 0 : boardGridFor(display, tournament.snapshot).count;
}

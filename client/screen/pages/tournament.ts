// The tournament's page: what its keys do, and how it is drawn.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { closeReasonOf } from "../../text/room.js";
import {
  awaitedOf,
  countdownOf,
  formatOf,
  outcomeOf,
  ownPartOf,
  titleOf,
  tournamentProgressOf,
} from "../../text/tournament.js";
import { resultSeenBy } from "../../text/viewpoint.js";
import { mostGamesAtOnce } from "../../view-models/live-boards.js";
import type { Action } from "../../view-models/model.js";
import { entrantCountOf, mayEnter, pairingOf, podiumOf, standingOf } from "../../view-models/standings.js";
import { hasWon, symbolToPlay } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { hintsFor, openHome, ownGameIn, showTournament, spectate, takeAction } from "../navigation.js";
import { resume } from "../seats.js";
import type { CurrentTournament, TournamentPage } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { codeRow, invitationRows, shareKey } from "../widgets/invitation.js";
import {
  beside,
  centre,
  centreEach,
  clip,
  type Display,
  fitBlock,
  flow,
  type Input,
  middle,
  type Row,
  type Style,
  span,
  spread,
  wrap,
} from "../widgets/layout.js";
import { pageSizeFor, selectionAfter } from "../widgets/list.js";
import { type BoardGrid, boardGrid, gridFor } from "../widgets/preview.js";
import { podium, standingsTable } from "../widgets/standings.js";
import { requestReplay } from "./replay.js";
import { openGames } from "./tournament-games.js";

/** A key, its label, and what it does. */
type PageKey = readonly [key: string, does: string, run: () => void];

const MOVING_KEYS = ["up", "down", "pageup", "pagedown", "home", "end"];

/** Selects an entrant, watches a game, or runs one of the page's actions. */
export function updateTournament(app: App, page: TournamentPage, input: Input): void {
  const { key = "" } = input;
  const boards = page.tournament.boards.state.rooms.slice(0, boardsWanted(app));
  const board = /^[1-9]$/.test(key) && boards[Number(key) - 1];
  const [, , run] = keysOn(app, page).find(([name]) => name === key.replace("escape", "esc")) ?? [];
  if (input.item !== undefined || MOVING_KEYS.includes(key)) select(app, page, input);
  else if (board) spectate(app, board.code);
  else run?.();
}

/** What can be done just now, the most needed first. The organiser withdraws whoever is selected, and others themselves. */
function keysOn(app: App, page: TournamentPage): PageKey[] {
  const { model, snapshot, part } = page.tournament;
  const selected = standingOf(snapshot, page.selected ?? "");
  const entrant = (snapshot.organiser === app.playerId && selected) || standingOf(snapshot, app.playerId);
  const actions = [...model.actions, ...(entrant ? [model.withdrawal(entrant)] : [])];
  const keysFor = (action: Action): PageKey[] =>
    hintsFor([action], app.display).map((hint) => [...hint, () => takeAction(app, action)]);
  const isInviting = showsInvitation(page);
  const ownRoom = part === "playing" && pairingOf(snapshot, app.playerId)?.room;
  const ownGame = ownGameIn(app)?.room.game;
  const share = isInviting && shareKey(app.guests);
  const toggle = () => Object.assign(page, { wantsInvitation: !isInviting, selected: undefined });
  const keys: (PageKey | false | "" | undefined)[] = [
    ...actions.filter(({ isPrimary }) => isPrimary).flatMap(keysFor),
    ownRoom && ["enter", "your game", () => resume(app, ownRoom)],
    share && [...share, () => app.request(app.context.connector.startSharing())],
    ownGame?.turn === null && ["r", "replay", () => requestReplay(app, ownGame.id, () => showTournament(app))],
    snapshot.state === "running" && ["w", "watch", () => watchGame(app, page.tournament, selected)],
    snapshot.played > 0 && ["g", selected ? "their games" : "games", () => openGames(app, snapshot, selected?.id)],
    mayEnter(snapshot) && ["i", isInviting ? "entrants" : "invite", toggle],
    ...actions.filter(({ isPrimary }) => !isPrimary).flatMap(keysFor),
    selected
      ? ["esc", "back", () => Object.assign(page, { selected: undefined })]
      : ["esc", "home", () => openHome(app)],
  ];
  return keys.filter((each) => !!each);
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
  if (page.selected) page.wantsInvitation = false;
}

/** The columns between the standings and what is beside them. */
const GUTTER = 3;
const WIDTH_OF_ALL_KEYS = 110;
const WIDEST_PAGE = 170;

/** The parts of the page once it has started. `height` is the table's, and `sideWidth` is 0 in a narrow window. */
function layoutFor(display: Display) {
  const width = Math.min(WIDEST_PAGE, innerWidth(display));
  const footer = { messageRows: 2, keyRows: display.width < WIDTH_OF_ALL_KEYS ? 2 : 1 };
  const headingRows = display.height >= 20 ? 3 : 1;
  const tableWidth = isNarrow(display) ? width : Math.max(36, Math.min(60, Math.floor(width * 0.45)));
  // The frame has a header, and in a tall window a blank row above the keys. One more parts the body from the message.
  const frameRows = 1 + footer.messageRows + footer.keyRows + (display.height >= 25 ? 2 : 0);
  const height = display.height - frameRows - headingRows;
  return { footer, headingRows, tableWidth, sideWidth: Math.max(0, width - tableWidth - GUTTER), height };
}

/** Whether the page shows the invitation, as it does at first while the tournament is open. */
function showsInvitation(page: TournamentPage): boolean {
  return page.wantsInvitation ?? page.tournament.snapshot.state === "open";
}

/** The places for boards: no more than there can be games at once. */
function boardGridFor(display: Display, tournament: TournamentSnapshot): BoardGrid {
  const { sideWidth, height } = layoutFor(display);
  return gridFor(tournament.rules, mostGamesAtOnce(tournament), sideWidth, height);
}

/** How many games the screen has room to draw just now, and so should follow. */
export function boardsWanted({ page, tournament, display }: App): number {
  if (page.type !== "tournament" || tournament?.snapshot.state !== "running") return 0;
  return showsInvitation(page) ? 0 : boardGridFor(display, tournament.snapshot).count;
}

/** The invitation, or the standings beside the games or the winners. */
export function viewTournament(app: App, page: TournamentPage): Content {
  const [{ display }, { tournament }] = [app, page];
  const { snapshot } = tournament;
  const common: Omit<Content, "body"> = {
    corner: [span(isNarrow(display) ? "" : "tournament ", "dim"), span(snapshot.code, "bold")],
    isTall: true,
    message: messageOf(app, page),
    keys: [
      snapshot.standings.length > 0 && !isNarrow(display) && [glyphsFor(display).upDown, "choose"],
      ...keysOn(app, page).map(([key, does]): KeyHint => [key, does]),
    ],
  };
  if (showsInvitation(page)) {
    const footer = { messageRows: 1, keyRows: isNarrow(display) ? 2 : 1 };
    const body = (width: number, height: number): Row[] => invitationOf(app, snapshot, width, height);
    return { ...common, footer, isForCopying: true, body };
  }

  const { footer, headingRows, tableWidth, sideWidth, height: fullHeight } = layoutFor(display);
  return {
    ...common,
    footer,
    body(width, space) {
      const height = Math.min(fullHeight, space - headingRows);
      const marks = { ownId: app.playerId, selected: page.selected };
      const table = fitBlock(standingsTable(snapshot, marks, display, tableWidth, height), tableWidth, height);
      const side = sideWidth > 0 ? sideOf(app, tournament, sideWidth, height) : [];
      const columns = side.length > 0 ? beside(table, fitBlock(side, sideWidth, height), GUTTER) : table;
      const heading = headingOf(app, tournament, sideWidth > 0 ? tableWidth + GUTTER + sideWidth : width);
      return [...centre(heading.slice(0, headingRows), width), ...centre(columns, width)];
    },
  };
}

/** The title, with the games played or an arena's time left, over the format. A low window shows only the first row. */
function headingOf({ now }: App, { snapshot, model }: CurrentTournament, width: number): Row[] {
  const { played, unplayed = 0, total, round = 0, rounds } = snapshot;
  const games = `${played - unplayed}${total === undefined ? "" : ` of ${total - unplayed}`} played`;
  const count = rounds ? `round ${round} of ${rounds}` : games;
  const time = countdownOf(model.state, now)?.join(" ");
  return [
    spread([span(titleOf(snapshot), "bold")], [span(time || count, "bold")], width),
    spread([span(formatOf(snapshot), "dim")], time ? [span(count, "dim")] : [], width),
    [],
  ];
}

/** The winners; or the player's game while they have one or its result to look at; or other people's games. */
function sideOf(app: App, { snapshot, boards, part }: CurrentTournament, width: number, height: number): Row[] {
  const { display } = app;
  const placed = podiumOf(snapshot);
  if (snapshot.state === "open") return [];
  if (snapshot.state === "finished") return placed.length > 0 ? podium(placed, display, width, height) : [];
  const own = ["playing", "resting"].includes(part) && ownGameIn(app)?.room;
  if (own) return boardGrid([own], { count: 1, columns: 1, width, height }, display, false);
  const grid = boardGridFor(display, snapshot);
  const { rooms } = boards.state;
  if (rooms.length > 0 && grid.count > 0) return boardGrid(rooms, grid, display, true);
  const idle = snapshot.playing.length > 0 ? "" : "Waiting for two entrants to be ready.";
  return middle(centreEach(wrap(idle, width, "dim"), width), height >> 1);
}

function messageOf(app: App, page: TournamentPage): Row[] {
  const { snapshot, part } = page.tournament;
  const width = innerWidth(app.display);
  const { playerId } = app;
  const own = ownGameIn(app);
  const game = own?.room.game;
  const line = (text: string, ...styles: Style[]): Row => clip([span(text, ...styles)], width);
  if (part === "playing") {
    const news = own && symbolToPlay(own) ? "It is your move!" : "Your game is on.";
    return wrap(`${news} Press Enter to go to it.`, width, "warn", "bold");
  }
  const result =
    own && game?.turn === null ? [line(resultSeenBy(own, game), hasWon(own, game) ? "good" : "bold", "bold")] : [];
  const closeReason = game?.turn && app.lastRoom?.closeReason;
  if (closeReason) result.push(...wrap(closeReasonOf(closeReason, undefined, true), width, "warn", "bold"));
  if (part === "resting") {
    const prompt = isNarrow(app.display)
      ? "Press Enter when you are ready."
      : "Press Enter when you are ready for your next game.";
    return [...result, line(prompt, "good")];
  }
  if (snapshot.cancelled) return wrap(tournamentProgressOf(snapshot), width, "bold");
  if (snapshot.state === "finished") {
    const outcome = `Finished. ${outcomeOf(snapshot)}`.trim();
    if (part === "spectator") return wrap(outcome, width, "bold");
    return [line(outcome, "bold"), line(ownPartOf(snapshot, playerId), "good")];
  }
  if (snapshot.finishing) return wrap(tournamentProgressOf(snapshot), width);
  if (result.length > 0 && (part === "done" || part === "withdrawn"))
    return [...result, line(ownPartOf(snapshot, playerId))];
  const awaited = part !== "withdrawn" && awaitedOf(snapshot, playerId);
  if (awaited) return wrap(awaited, width, "warn");
  if (part !== "spectator") return wrap(ownPartOf(snapshot, playerId), width, part === "withdrawn" ? "warn" : "good");
  if (snapshot.state !== "open") return [];
  if (snapshot.organiser !== playerId) return [line("The organiser will start it.", "dim")];
  const mayShare = app.guests.isLocalOnly && showsInvitation(page) && !isNarrow(app.display);
  const advice = mayShare ? "s to let phones and other computers in, and b to begin" : "b when everybody is in";
  return [line(`Press ${advice}.`, "good")];
}

/** The rows of the window that the invitation needs for all but the entrants' names. */
const ROWS_AROUND_NAMES = 19;
const MOST_NAME_ROWS = 14;

/** The code, the link, the QR code and the entrants. */
function invitationOf(app: App, snapshot: TournamentSnapshot, width: number, height: number): Row[] {
  const { pageUrl, commandFor } = app.guests;
  const { code } = snapshot;
  const spareRows = app.display.height - ROWS_AROUND_NAMES;
  const heading = (columns: number): Row[] => [
    clip([span(titleOf(snapshot), "bold")], columns),
    ...(spareRows > 0 ? [...wrap(formatOf(snapshot), columns, "dim"), [], codeRow(code), []] : [codeRow(code)]),
    ...entrantRows(snapshot, columns, Math.max(1, Math.min(spareRows, MOST_NAME_ROWS))),
  ];
  if (pageUrl) return invitationRows(app, { code, pageUrl, heading, details: () => [] }, width, height);
  const command = commandFor("join", code);
  return centreEach([...heading(width), [], [span("Enter with:", "dim")], ...wrap(command, width, "bold")], width);
}

/** How many have entered, and as many of their names as fit in `most` rows. */
function entrantRows(snapshot: TournamentSnapshot, width: number, most: number): Row[] {
  const { standings } = snapshot;
  const names = standings.map(({ name }, index) => [span(index < standings.length - 1 ? `${name},` : name)]);
  const rows = flow([[span(`${entrantCountOf(snapshot)}${names.length > 0 ? ":" : ""}`, "bold")], ...names], width, 1);
  const rest = flow(rows.splice(most - 1), Infinity, 1);
  return [...rows, ...rest].map((row) => clip(row, width));
}

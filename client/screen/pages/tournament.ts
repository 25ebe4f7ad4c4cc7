// The tournament's page: what each key does there, and how it shares out the window.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { tournamentCloseReasonOf } from "../../text/tournament.js";
import { mayEnter, pairingOf, standingOf } from "../../view-models/followed-tournament.js";
import { mostGamesAtOnce } from "../../view-models/live-boards.js";
import { type Action, offered } from "../../view-models/model.js";
import type { TournamentState } from "../../view-models/tournament.js";
import { actionForKey, answer, hintsFor, takeAction } from "../actions.js";
import { openHome, ownGameIn, showPage, tickArenaClock } from "../navigation.js";
import { requestReplay, requestSharing, resume, spectate } from "../requests.js";
import type { CurrentTournament, Next, PageMessage, State, TournamentPage } from "../state.js";
import { type Footer, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { shareKey } from "../widgets/invitation.js";
import type { Display } from "../widgets/layout.js";
import { pageSizeFor, selectionAfter } from "../widgets/list.js";
import { type BoardGrid, gridFor } from "../widgets/preview.js";
import { openGames } from "./tournament-games.js";

/** A key that only this front end has, its label, and what it does. */
interface PageKey {
  readonly hint: KeyHint;
  run(): Next;
}

const MOVING_KEYS = ["up", "down", "pageup", "pagedown", "home", "end"];

/** Keeps the tournament up to date, whichever page is showing. */
export function receiveTournament(state: State, latest: TournamentState): Next {
  const { tournament, page } = state;
  if (!tournament) return { state };
  const { tournament: snapshot, part, endsAt, closeReason } = latest;
  if (closeReason) {
    const home = openHome(state);
    const resumable = home.state.resumable.filter((each) => each !== snapshot.code);
    const notice = tournamentCloseReasonOf(closeReason, `Tournament ${snapshot.code}`);
    return { ...home, state: { ...home.state, resumable, notice } };
  }
  const next = { ...state, tournament: { ...tournament, snapshot, part, endsAt } };
  if (page.type !== "tournament") return { state: next };
  const hasMovedOn = snapshot.state !== tournament.snapshot.state;
  return showPage(next, hasMovedOn ? { type: "tournament" } : page, ...tickArenaClock(next));
}

/** Selects an entrant, answers a question, or runs one of the page's actions. */
export function updateTournament(state: State, page: TournamentPage, message: PageMessage): Next {
  if (!state.tournament) return { state };
  const { snapshot, boards } = state.tournament;
  if (message.type === "timer") return { state, effects: tickArenaClock(state) };
  if (message.type !== "key" && message.type !== "item") return { state };
  const key = message.type === "key" ? message.key : "";
  if (page.asking) return answer(state, page, key);
  if (message.type === "item" || MOVING_KEYS.includes(key)) return select(state, page, snapshot, message);
  const board = /^[1-9]$/.test(key) ? boards.slice(0, boardsWanted(state))[Number(key) - 1] : undefined;
  if (board) return spectate(state, board.code);
  const action = actionForKey(key, actionsOn(state.tournament, page));
  if (action) return takeAction(state, action, { type: "tournament" });
  const own = pageKeysOn(state, page, state.tournament).find(({ hint }) => hint[0] === key);
  if (own) return own.run();
  if (key !== "escape") return { state };
  return standingOf(snapshot, page.selected ?? "")
    ? showPage(state, { ...page, selected: undefined })
    : openHome(state);
}

/** The hints for what can be done just now, the most needed first. */
export function hintsOn(state: State, page: TournamentPage, tournament: CurrentTournament): KeyHint[] {
  const actions = actionsOn(tournament, page);
  const hints = (arePrimary: boolean): KeyHint[] =>
    hintsFor(
      actions.filter(({ isPrimary = false }) => isPrimary === arePrimary),
      state.display,
    );
  return [
    ...hints(true),
    ...pageKeysOn(state, page, tournament).map(({ hint }) => hint),
    ...hints(false),
    ["esc", standingOf(tournament.snapshot, page.selected ?? "") ? "back" : "home"],
  ];
}

/** The model's actions, with those on the entrant whom the organiser has selected, or else on the viewer. */
function actionsOn({ model, snapshot }: CurrentTournament, { selected = "" }: TournamentPage): Action[] {
  const { id } = model.client.player;
  const entrant = (snapshot.organiser === id && standingOf(snapshot, selected)) || standingOf(snapshot, id);
  return offered([...model.actions, ...(entrant ? model.actionsOn(entrant) : [])]);
}

function pageKeysOn(state: State, page: TournamentPage, { snapshot, part }: CurrentTournament): PageKey[] {
  const selected = standingOf(snapshot, page.selected ?? "");
  const isInviting = showsInvitation(page, snapshot);
  const key = (name: string, does: string, run: () => Next): PageKey => ({ hint: [name, does], run });
  const ownRoom = part === "playing" && pairingOf(snapshot, state.connection.playerId)?.room;
  const ownGame = ownGameIn(state)?.room.game;
  const share = isInviting && shareKey(state.sharing);
  const watched = gameToWatch(state, snapshot, selected);
  const keys = [
    ownRoom && key("enter", "your game", () => resume(state, ownRoom)),
    share && key(...share, () => requestSharing(state)),
    ownGame?.turn === null && key("r", "replay", () => requestReplay(state, ownGame.id, { type: "tournament" })),
    snapshot.state === "running" &&
      key("w", "watch", () =>
        watched
          ? spectate(state, watched)
          : { state: { ...state, notice: selected ? `${selected.name} is not playing.` : "No game is on just now." } },
      ),
    snapshot.played > 0 && key("g", selected ? "their games" : "games", () => openGames(state, selected?.id)),
    mayEnter(snapshot) &&
      !(snapshot.state === "open" && hasRoomForBoth(state.display)) &&
      key("i", isInviting ? "entrants" : "invite", () =>
        showPage(state, { ...page, wantsInvitation: !isInviting, selected: undefined }),
      ),
  ];
  return keys.flatMap((each) => each || []);
}

/** The selected entrant's room, or else the first that is drawn. The player's own is not for watching. */
function gameToWatch(state: State, snapshot: TournamentSnapshot, selected?: Standing): string | undefined {
  const own = pairingOf(snapshot, state.connection.playerId);
  const others = snapshot.playing.filter((pairing) => pairing !== own).map(({ room }) => room);
  if (selected && selected.id !== state.connection.playerId) return pairingOf(snapshot, selected.id)?.room;
  return state.tournament?.boards.find(({ code }) => others.includes(code))?.code ?? others[0];
}

/** The first arrow selects the first entrant. */
function select(state: State, page: TournamentPage, { standings }: TournamentSnapshot, message: PageMessage): Next {
  const current = standings.findIndex(({ id }) => id === page.selected);
  const index = selectionAfter(message, current, standings.length, pageSizeFor(state.display))?.index ?? current;
  const selected = standings[index]?.id;
  if (!selected) return { state };
  const wantsInvitation = hasRoomForBoth(state.display) ? page.wantsInvitation : false;
  return showPage(state, { ...page, selected, wantsInvitation });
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
export function showsInvitation(page: TournamentPage, { state }: TournamentSnapshot): boolean {
  return page.wantsInvitation ?? state === "open";
}

/** The places for boards: no more than there can be games at once. */
export function boardGridFor(display: Display, tournament: TournamentSnapshot): BoardGrid {
  const { sideWidth, height } = layoutFor(display);
  return gridFor(tournament.rules, mostGamesAtOnce(tournament), sideWidth, height);
}

/** How many games the screen has room to draw just now, and so should follow. */
export function boardsWanted({ page, tournament, display }: State): number {
  if (page.type !== "tournament" || tournament?.snapshot.state !== "running") return 0;
  return showsInvitation(page, tournament.snapshot) ? 0 : boardGridFor(display, tournament.snapshot).count;
}

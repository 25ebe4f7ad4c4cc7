import { formatMove, isThreeByThree, type Move, variantOf } from "@tictactoe/shared/rules";
import { whyNotAllowed } from "../../text/position.js";
import { centreOf, nearestTo, validMovesIn } from "../../view-models/game.js";
import { offered } from "../../view-models/model.js";
import { CLOCK_TICK_MS, callsBack, type RoomNews } from "../../view-models/room.js";
import { ownSymbols, symbolToPlay } from "../../view-models/viewpoint.js";
import { actionForKey, answer, takeAction } from "../actions.js";
import { andThen, isInTournament, openHome, showPage, showTournament } from "../navigation.js";
import { attempt, request } from "../requests.js";
import type { Effect, Next, Origin, PageMessage, RoomMessage, RoomPage, State } from "../state.js";
import type { Input } from "../widgets/layout.js";
import { ARROWS } from "../widgets/list.js";
import { openLobby } from "./lobby.js";
import { readyActions, ultimateToPlay } from "./room-view.js";
import { numberedCell, typedAfter, typedCell, whyNotACell } from "./typed-cell.js";
import { handleWaitingKey, isSeekingMatch } from "./waiting.js";

/** A key that comes again this soon has bounced, or is being held. */
const DOUBLED_MS = 150;

/** The events after which a notice speaks of a board that is gone. */
const BOARD_CHANGES: readonly RoomNews["type"][] = ["started", "moved", "rewound", "ended", "closed", "offered"];

/** Runs while the end of a tournament's game is shown, before the standings are. */
const RESULT_TIMER: Effect = { type: "startTimer", name: "result", ms: 2500 };

const NOT_YOUR_TURN = "It is not your turn yet.";
const MIDDLE_CELL = 5;

/** Handles the player's keys and clicks, and the page's timers. */
export function updateRoom(state: State, page: RoomPage, message: PageMessage): Next {
  switch (message.type) {
    case "timer":
      if (message.name !== "result") return { state, effects: tickClock(page) };
      // A replay that has been asked for is about to open.
      if (state.isWaiting) return { state, effects: [RESULT_TIMER] };
      return isInTournament(state, page.room) ? showTournament(state) : { state };
    case "failed":
      // The refusal of a key that the end of the game overtook is no longer news.
      return { state: page.room.game?.turn === null && page.lastKey ? { ...state, notice: undefined } : state };
    default:
      return handleInput(state, page, message);
  }
}

/** Keeps `lastRoom` up to date whichever page is showing, and shows the change if this one is. */
export function receiveRoom(before: State, { room: latest, actions, events }: RoomMessage): Next {
  const { room, closeReason } = latest;
  const lastRoom = before.lastRoom && { ...before.lastRoom, room, closeReason, isClosed: closeReason !== undefined };
  const state = { ...before, lastRoom };
  if (state.page.type !== "room") return { state };
  let page: RoomPage = { ...state.page, ...latest, actions };
  let { notice, openingNotice } = state;
  const effects: Effect[] = [];
  for (const event of events) {
    if (callsBack(page, event, state.now - page.lastMoveAt)) effects.push({ type: "terminal", action: "bell" });
    page = afterEvent(page, event, state.now);
    if (BOARD_CHANGES.includes(event.type)) notice = undefined;
    if (event.type === "snapshot" && openingNotice) [notice, openingNotice] = [openingNotice, undefined];
    const isOver = event.type === "closed" || (event.type === "snapshot" && room.game?.turn === null);
    if (isOver && room.tournament) effects.push(RESULT_TIMER);
  }
  return showPage({ ...state, notice, openingNotice }, page, ...effects, ...tickClock(page));
}

/** The timer that has a running clock, or the time waited for a match, redrawn; nothing if there is neither. */
function tickClock(page: RoomPage): Effect[] {
  const ticks = page.turnEndsAt !== undefined || isSeekingMatch(page);
  return ticks ? [{ type: "startTimer", name: "clock", ms: CLOCK_TICK_MS }] : [];
}

/** Moves the cursor, and withdraws a question that is no longer open. */
function afterEvent(page: RoomPage, event: RoomNews, now: number): RoomPage {
  switch (event.type) {
    case "started":
      return withCursorInPlay({
        ...page,
        cursor: centreOf(page.room.rules),
        lastMoveAt: now,
        asking: undefined,
        typed: "",
      });
    case "moved":
      return withCursorInPlay({ ...page, lastMoveAt: now });
    case "rewound":
      return withCursorInPlay(page);
    case "hint":
      return { ...page, cursor: { row: event.hint.row, col: event.hint.col } };
    case "ended":
    case "closed":
      return { ...page, asking: undefined };
    default:
      return page;
  }
}

function handleInput(state: State, page: RoomPage, input: Input): Next {
  const { room, closeReason } = page;
  const { game } = room;
  const key = input.type === "key" ? input.key : "";
  const isPlayer = ownSymbols(page).length > 0;
  // On the widest boards an action's key is also a column.
  if (page.asking && page.typed && /^\d$/.test(key)) return typeKey(state, { ...page, asking: undefined }, key);
  if (page.asking) return answer(state, { ...page, typed: "" }, key);
  if (game?.turn && isPlayer && !closeReason && key !== "escape") {
    const noted = { ...page, lastKey: { key, at: state.now } };
    if (isDoubled(page, key, state.now)) return showPage(state, noted);
    if (input.type === "cell") return play(state, { ...noted, typed: "" }, input.cell);
    return key === "enter" ? pressEnter(state, noted) : typeKey(state, noted, key);
  }
  const idle = { ...state, page: { ...page, lastKey: undefined } };
  const action = actionForKey(key, offered(page.actions));
  if (action) return takeAction(idle, action, originOf(state, page));
  if (!game && isPlayer && !closeReason) return handleWaitingKey(state, page, key);
  if (isInTournament(state, room)) return backToTournament(state, page, key);
  if (key === "escape") return isPlayer ? openHome(state) : openLobby(state);
  return key === "n" && isPlayer ? openHome(state) : { state: idle };
}

/** Where a replay of this room's game returns to. */
function originOf(state: State, page: RoomPage): Origin {
  if (isInTournament(state, page.room)) return { type: "tournament" };
  if (page.closeReason) return { type: "home" };
  return { type: ownSymbols(page).length > 0 ? "playing" : "watching", code: page.room.code };
}

/** Enter also makes a player ready for their next game. */
function backToTournament(state: State, page: RoomPage, key: string): Next {
  const ready = actionForKey(key, readyActions(state, page));
  if (ready) return andThen(showTournament(state), (each) => takeAction(each, ready, { type: "tournament" }));
  const isOver = page.closeReason || !page.room.game?.turn;
  return key === "escape" || (key === "enter" && isOver) ? showTournament(state) : { state };
}

/** In Ultimate the cursor and the digits move to the next board, so a doubled key would play a second move unseen. */
function isDoubled({ room, lastKey }: RoomPage, key: string, now: number): boolean {
  const playsMove = variantOf(room.rules).hasSmallBoards && /^([1-9]|enter)$/.test(key);
  return playsMove && lastKey?.key === key && now - lastKey.at < DOUBLED_MS;
}

/** Plays the cell under the cursor, unless half a coordinate or a wrong one has been typed. */
function pressEnter(state: State, page: RoomPage): Next {
  const { typed, room, cursor } = page;
  const cleared = { ...page, typed: "" };
  const notice = whyNotACell(typed, room.rules);
  // Space counts as Enter, so a lone letter is kept for `b 2`.
  if (notice) return showPage({ ...state, notice }, /\d/.test(typed) ? cleared : page);
  const cell = typedCell(typed, room.rules);
  // On 3×3 the coordinate's digit has played it already.
  const isPlayed = cell && isThreeByThree(room.rules) && page.room.game?.board[cell.row]?.[cell.col] !== ".";
  return isPlayed ? showPage(state, cleared) : play(state, cleared, cursor);
}

/** Any key but Enter: a part of a coordinate, a command, or both. */
function typeKey(state: State, before: RoomPage, key: string): Next {
  const { room, cursor } = before;
  const { rules } = room;
  const page = { ...before, typed: typedAfter(before.typed, key, rules) };
  const cell = typedCell(page.typed, rules);
  if (cell && isThreeByThree(rules)) return play(state, page, cell);
  if (cell)
    return showPage({ ...state, notice: `Press Enter to play ${formatMove(cell)}.` }, { ...page, cursor: cell });
  const notice = whyNotACell(page.typed, rules);
  const shown = showPage({ ...state, notice }, page);
  if (notice) return shown;

  const action = actionForKey(key, page.actions);
  if (action) return takeAction(shown.state, action, originOf(state, page));
  if (/^[1-9]$/.test(key)) return playDigit(shown.state, page, Number(key));
  const arrow = ARROWS.get(key);
  if (!arrow) return shown;
  const moved = { row: clamp(cursor.row + arrow.row, rules.rows), col: clamp(cursor.col + arrow.col, rules.cols) };
  return showPage(state, { ...page, cursor: moved });
}

/** The digits count the cells of 3×3, or of the small board that is due in Ultimate. */
function playDigit(state: State, page: RoomPage, digit: number): Next {
  const game = ultimateToPlay(page);
  const cell = numberedCell(digit, game ?? null, page.room.rules);
  if (cell) return play(state, page, cell);
  const notice = game ? "Any open board will do, so choose with the arrows and Enter." : NOT_YOUR_TURN;
  return { state: { ...state, notice } };
}

function play(state: State, page: RoomPage, move: Move): Next {
  const aimed = { ...state, page: { ...page, cursor: move } };
  const notice = obviousRefusal(page, move);
  return notice
    ? { state: { ...aimed, notice } }
    : request(
        aimed,
        attempt(({ client }) => client.move(page.room, move)),
      );
}

/** The server judges every move, but there is no need to ask it about one that the screen already shows to be wrong. */
function obviousRefusal(page: RoomPage, move: Move): string | undefined {
  return page.room.game && symbolToPlay(page) ? whyNotAllowed(page.room.game, move) : NOT_YOUR_TURN;
}

function clamp(index: number, length: number): number {
  return Math.min(length - 1, Math.max(0, index));
}

/** On the viewer's turn, puts the cursor on the legal cell nearest the middle of the due board, or nearest itself. */
function withCursorInPlay(page: RoomPage): RoomPage {
  const game = ultimateToPlay(page);
  // A cell that was typed ahead keeps the cursor.
  if (!game || typedCell(page.typed, page.room.rules)) return page;
  const from = numberedCell(MIDDLE_CELL, game, page.room.rules) ?? page.cursor;
  return { ...page, cursor: nearestTo(from, validMovesIn(game)) ?? page.cursor };
}

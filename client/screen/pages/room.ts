// A room's page: what each key does, and then the board, the panel beside it and what is said under it.

import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  describeSmallBoard,
  formatMove,
  isDefaultGame,
  isSameCell,
  isThreeByThree,
  type Move,
  opposite,
  type PlayerSymbol,
  placeOf,
  SYMBOLS,
  smallBoardOf,
  symbolAtPly,
  variantOf,
} from "@tictactoe/shared/rules";
import { minutesAndSeconds, NO_MOVES } from "../../text/phrases.js";
import { RULE_PLIES, whereToPlay, whyNotAllowed } from "../../text/position.js";
import { boardNameOf, closeReasonOf, nameOf } from "../../text/room.js";
import { aboutSeat, assistedNoteOf, headlineOf, newsOf } from "../../text/viewpoint.js";
import { forcedBoard, positionAfter } from "../../view-models/game.js";
import { roomLink } from "../../view-models/links.js";
import { type Action, offered } from "../../view-models/model.js";
import { type ClockReading, hasWon, ownSymbols, readClock, symbolToPlay } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { aimWith, typedCell, ultimateToPlay } from "../cursor.js";
import { actionForKey, hintsFor, isInTournament, openHome, showTournament, takeAction } from "../navigation.js";
import type { RoomPage } from "../state.js";
import { boardBeside } from "../widgets/board.js";
import type { DrawnBoard } from "../widgets/cells.js";
import { type Content, type Footer, innerWidth, isNarrow, type KeyHint, type KeyHints } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import {
  clip,
  type Display,
  fitBlock,
  gap,
  type Input,
  type Row,
  type Style,
  span,
  spread,
  widthOf,
  wrap,
} from "../widgets/layout.js";
import { openLobby } from "./lobby.js";
import { requestReplay } from "./replay.js";
import { handleWaitingKey, viewWaiting } from "./waiting.js";

/** A key that comes again this soon has bounced, or is being held. */
const DOUBLED_MS = 150;
const NOT_YOUR_TURN = "It is not your turn yet.";

/** Plays, takes one of the room's actions, or leaves. */
export function updateRoom(app: App, page: RoomPage, input: Input): void {
  const { key = "" } = input;
  const { room, closeReason } = page;
  const isPlayer = ownSymbols(page).length > 0;
  const isPlaying = room.game?.turn && isPlayer && !closeReason && key !== "escape";
  const isRepeat = isDoubled(page, key, app.now);
  page.lastKey = isPlaying ? { key, at: app.now } : undefined;
  if (isPlaying) {
    if (!isRepeat) handlePlayingInput(app, page, input);
    return;
  }
  const action = actionForKey(key, offered(page.model.actions));
  // The room is followed all through a replay.
  const goBack = (): void => {
    if (isInTournament(app, room)) showTournament(app);
    else app.page = page;
  };
  if (action) takeAction(app, action, (gameId) => requestReplay(app, gameId, goBack));
  else if (!room.game && isPlayer && !closeReason) handleWaitingKey(app, page, key);
  else if (isInTournament(app, room)) backToTournament(app, page, key);
  else if (isPlayer && (key === "escape" || key === "n")) openHome(app);
  else if (key === "escape") openLobby(app);
}

/** Enter also makes a player ready for their next game. */
function backToTournament(app: App, page: RoomPage, key: string): void {
  const ready = actionForKey(key, readyActions(app, page));
  const isOver = page.closeReason || !page.room.game?.turn;
  if (ready || key === "escape" || (key === "enter" && isOver)) showTournament(app);
  if (ready) takeAction(app, ready);
}

/** In Ultimate the cursor and the digits move to the next board, so a doubled key would play a second move unseen. */
function isDoubled({ room, lastKey }: RoomPage, key: string, now: number): boolean {
  const playsMove = variantOf(room.rules).hasSmallBoards && /^([1-9]|enter)$/.test(key);
  return playsMove && lastKey?.key === key && now - lastKey.at < DOUBLED_MS;
}

/** A key may be a part of a coordinate, a command, or both. */
function handlePlayingInput(app: App, page: RoomPage, input: Input): void {
  const { key = "" } = input;
  const { rules, game } = page.room;
  const typed = typedCell(page.typed, rules);
  // On 3×3 the coordinate's digit has played it already.
  const isPlayed = key === "enter" && typed && isThreeByThree(rules) && game?.board[typed.row]?.[typed.col] !== ".";
  const aimed = aimWith(page, input, rules, ultimateToPlay(page));
  const action = actionForKey(key, page.model.actions);
  if (isPlayed) return;
  if (typeof aimed === "object") play(app, page, aimed);
  else if (aimed) app.notice = aimed;
  else if (action) takeAction(app, action);
  else if (/^[1-9]$/.test(key))
    app.notice = ultimateToPlay(page) ? "Any open board will do, so choose with the arrows and Enter." : NOT_YOUR_TURN;
}

/** The server judges every move, but there is no need to ask it about one that the screen already shows to be wrong. */
function play(app: App, page: RoomPage, move: Move): void {
  const { room } = page;
  page.cursor = move;
  app.notice = room.game && symbolToPlay(page) ? whyNotAllowed(room.game, move) : NOT_YOUR_TURN;
  if (!app.notice) app.request(app.client.move(room, move));
}

/** A room: its game, or the wait for one. */
export function viewRoom(app: App, page: RoomPage): Content {
  const { display } = app;
  const { room, closeReason } = page;
  const { game } = room;
  const corner = [span(isNarrow(display) ? "" : "room ", "dim"), span(room.code, "bold")];
  if (!game && !closeReason) return { corner, ...viewWaiting(app, page) };
  const showsUltimate = game !== null && variantOf(room.rules).hasSmallBoards;
  const closing = closeReason ? wrap(closeReasonOf(closeReason, room), innerWidth(display), "warn", "bold") : [];
  return {
    corner,
    // With one row more, these boards fit 80×24 whole, or at a larger scale.
    isTall: room.rules.rows === 5 || room.rules.rows > 18 || showsUltimate,
    footer: showsUltimate ? ultimateFooter(display) : undefined,
    message: game && !closeReason ? gameMessage(app, page, game) : closing,
    keys: keysFor(app, page),
    body: (_, height) => (game ? gameBody(app, page, game, height) : []),
  };
}

/** A low window keeps few rows under the board, so that all nine small boards show. */
function ultimateFooter(display: Display): Footer {
  return { messageRows: display.height >= 22 ? 4 : 2, keyRows: isNarrow(display) && display.height > 16 ? 2 : 1 };
}

function gameBody(app: App, page: RoomPage, game: GameSnapshot, height: number): Row[] {
  const picture = {
    game,
    cursor: ownSymbols(page).length > 0 && game.turn && !page.closeReason ? page.cursor : undefined,
    isViewersTurn: Boolean(ultimateToPlay(page)),
    aim: ultimateToPlay(page) && !whyNotAllowed(game, page.cursor) ? page.cursor : undefined,
  };
  return boardBeside(picture, app.display, height, (width, board) => panelView(app, page, width, height, board));
}

function keysFor(app: App, page: RoomPage): KeyHints {
  const { display } = app;
  const { room } = page;
  const { game } = room;
  const actions = hintsFor(page.model.actions, display);
  const isInside = isInTournament(app, room);
  const isPlayer = ownSymbols(page).length > 0;
  const back: KeyHint = ["esc", isInside ? "standings" : isPlayer ? "home" : "lobby"];
  if (!game?.turn || page.closeReason || !isPlayer)
    return [...(isInside ? hintsFor(readyActions(app, page), display) : []), ...actions, back];
  const hasDueBoard = ultimateToPlay(page) && forcedBoard(game) && !isNarrow(display);
  return [
    (!isNarrow(display) || actions.length <= 1) && [glyphsFor(display).arrows, "move"],
    [isThreeByThree(room.rules) || hasDueBoard ? "enter/1-9" : "enter", "play"],
    ...actions,
    back,
  ];
}

/** How the game stands; in Ultimate, where the cursor's move leads; and then the news, or a note for the first moves. */
function gameMessage(app: App, page: RoomPage, game: GameSnapshot): Row[] {
  const { display } = app;
  const width = innerWidth(display);
  const [text, tone] = newsOf(page, game, isNarrow(display));
  const styles: Style[] = tone === "warn" ? [tone, "bold"] : tone ? [tone] : [];
  const news = wrap(text || "", width, ...styles);
  if (!game.turn) {
    const result = wrap(headlineOf(page, game), width, ...(hasWon(page, game) ? ["good" as const] : []), "bold");
    // In a tournament both players move on at once, which is no news.
    return page.room.tournament ? result : [...result, ...news];
  }
  const turn = turnRow(page, game, game.turn, width);
  // The rows that a note may take. In Ultimate the turn and the preview have one each, and a low window has no more.
  const spareRows = game.boards ? ultimateFooter(display).messageRows - 2 : isNarrow(display) ? 2 : 1;
  const note = text ? news : openingNote(app, page, game.moves.length, spareRows);
  if (spareRows === 0 && news.length > 1) return news;
  if (!game.boards || (spareRows === 0 && note.length > 0)) return [turn, ...note];
  const preview = previewText(page);
  return [turn, ...(preview ? wrap(preview, width) : [[]]), ...note];
}

/** Whose turn it is and, as far as there is room, where they play and that the game is assisted. */
function turnRow(page: RoomPage, game: GameSnapshot, symbol: PlayerSymbol, width: number): Row {
  const said = (isBrief: boolean): Row => [
    span(`${symbol} `, symbol, "bold"),
    span(headlineOf(page, game, isBrief), "bold"),
  ];
  const turn = said(widthOf(said(false)) > width);
  const note = assistedNoteOf(page);
  const fitting = note && widthOf(turn) + note.length + 2 > width ? "(does not count)" : note;
  return clip(fitting ? [...turn, span(`  ${fitting}`, "dim")] : turn, width);
}

/** Each side's first move. */
const FIRST_PLIES = 2;

/** What a player is told at first: a variant's rule, briefly if it takes rows from the board, and then how others watch. */
function openingNote({ display, guests }: App, page: RoomPage, plies: number, spareRows: number): Row[] {
  const { code, rules, tournament } = page.room;
  if (ownSymbols(page).length === 0) return [];
  const rule = variantOf(rules).explanation.flatMap((sentence) => wrap(sentence, innerWidth(display), "dim"));
  const rulePlies = rule.length === 0 ? 0 : rule.length <= spareRows ? RULE_PLIES : FIRST_PLIES;
  if (plies < rulePlies) return rule;
  const how = guests.pageUrl ? `at: ${roomLink(guests.pageUrl, code)}` : `with: ${guests.commandFor("watch", code)}`;
  const invitation = wrap(`Others can watch ${how}`, innerWidth(display), "dim");
  return !tournament && plies < rulePlies + FIRST_PLIES && invitation.length <= spareRows ? invitation : [];
}

/** What the move under the cursor would lead to, if the viewer may make it. */
function previewText(page: RoomPage): string {
  const { cursor } = page;
  const game = ultimateToPlay(page);
  if (!game?.turn || whyNotAllowed(game, cursor)) return "";
  const [cell, opponent, preview] = [formatMove(cursor), opposite(game.turn), positionAfter(game, cursor)];
  if (!preview) return `${cell} ends the game`;
  if (preview.target) return `${cell} sends ${opponent} to the ${describeSmallBoard(placeOf(cursor))} board`;
  return isSameCell(placeOf(cursor), smallBoardOf(cursor))
    ? `${cell} closes this board: ${opponent} plays anywhere`
    : `${cell} lets ${opponent} play ${whereToPlay(null)}`;
}

const SHORTEST_BAR = 4;
/** The panel is as tall as the board, but no lower than this if the window allows. */
const LEAST_HEIGHT = 16;

/** Beside the board: names, the score, the clock, the moves and any spectators. Its height never changes in a game. */
function panelView(app: App, page: RoomPage, width: number, space: number, board: DrawnBoard): Row[] {
  const glyphs = glyphsFor(app.display);
  const height = Math.min(space, Math.max(board.rows.length, LEAST_HEIGHT));
  const spacer: Row[] = height >= 14 ? [[]] : [];
  const indent = gap(width >= 20 ? 4 : width >= 16 ? 2 : 0);
  const figure = (label: string, value = ""): Row => spread([indent, span(label, "dim")], [span(value)], width);
  const seat = (symbol: PlayerSymbol): Row[] => {
    const toMove = page.room.game?.turn === symbol;
    const pointer = span(toMove ? `${glyphs.pointer} ` : "  ", "good", "bold");
    const name = toMove ? span(nameOf(page.room, symbol), "bold") : span(nameOf(page.room, symbol));
    const wins = span(String(page.room.players[symbol]?.wins ?? 0), "bold");
    // The stone stands under the letter that it is played for.
    const margin = board.stones ? [gap(2), span(`${board.stones[symbol][0]} `, symbol)] : [gap(4)];
    const [word, tone] = aboutSeat(page, symbol);
    const about = word ? [span(word, tone)] : [];
    const clock = readClock(page, symbol, app.now, app.status === "connected");
    const below = clock ? withClock(app.display, clock, about, width - 4) : about;
    return [
      spread([pointer, span(`${symbol} `, symbol, "bold"), name], [wins], width),
      [...(widthOf(below) + 4 <= width ? margin : []), ...below],
      ...spacer,
    ];
  };
  const { spectators } = page.presence;
  const { rules, draws } = page.room;
  const aboutRules = rules.variant ? figure(boardNameOf(rules)) : figure("In a row", String(rules.inARow));
  const above = [
    ...spacer,
    ...SYMBOLS.flatMap(seat),
    figure("Draws", String(draws)),
    ...(isDefaultGame(rules) || height < 8 ? [] : [aboutRules]),
    ...(spectators > 0 ? [figure("Watching", String(spectators))] : []),
    ...(height >= 9 ? [[span(glyphs.across.repeat(width), "dim")]] : []),
  ];
  const moves = moveList(page, width - indent.width, height - above.length).map((row) => [indent, ...row]);
  return fitBlock([...above, ...moves], width, height);
}

/** A bar that drains and the time that is left, after `about` if there is room for it. */
function withClock(display: Display, clock: ClockReading, about: Row, width: number): Row {
  const { isRunning, seconds, share, isLow } = clock;
  const glyphs = glyphsFor(display);
  const isKnown = seconds !== undefined;
  const timeStyles: Style[] = isLow ? ["warn", "bold", "inverse"] : [isKnown && isRunning ? "bold" : "dim"];
  const time = span(minutesAndSeconds(seconds), ...timeStyles);
  const space = width - time.width - 1;
  const before = about.length > 0 && space - widthOf(about) - 1 >= SHORTEST_BAR ? [...about, gap(1)] : [];
  const length = Math.max(0, space - widthOf(before));
  const full = Math.ceil(length * share);
  const bar = [
    span(glyphs.heavyBox.across.repeat(full), isLow ? "warn" : isRunning ? "good" : "dim", "bold"),
    span((isKnown ? glyphs.across : glyphs.free).repeat(length - full), "dim"),
  ];
  return [...before, ...bar, gap(1), time];
}

/** The latest moves that fit, X's on the left and O's on the right. They are numbered as a replay numbers them. */
function moveList({ room: { game } }: RoomPage, width: number, height: number): Row[] {
  const moves = game?.moves ?? [];
  if (height <= 0) return [];
  if (moves.length === 0) return game?.turn === null ? [] : [[span(NO_MOVES, "dim")]];
  const column = width >> 1;
  const digits = Math.max(2, String(moves.length).length);
  const entries = moves.map(([row, col], ply): Row => {
    const number = column > digits + 4 ? `${String(ply + 1).padStart(digits)} ` : " ";
    const styles: Style[] = ply === moves.length - 1 ? [symbolAtPly(ply), "bold"] : [symbolAtPly(ply)];
    return [span(number, "dim"), span(formatMove({ row, col }).padEnd(column - number.length), ...styles)];
  });
  const pairs = Array.from({ length: Math.ceil(moves.length / 2) }, (_, y) => entries.slice(2 * y, 2 * y + 2).flat());
  return pairs.slice(-height);
}

/** The tournament's action that takes the player of this room on to their next game, if that is due. */
function readyActions({ tournament }: App, { playerId }: RoomPage): Action[] {
  return tournament && playerId ? tournament.model.actions.filter(({ id }) => id === "ready") : [];
}

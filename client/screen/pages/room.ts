// What each key does in a room.
import { isThreeByThree, type Move, variantOf } from "@tictactoe/shared/rules";
import { whyNotAllowed } from "../../text/position.js";
import { offered } from "../../view-models/model.js";
import { ownSymbols, symbolToPlay } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { aimWith, typedCell, ultimateToPlay } from "../cursor.js";
import { actionForKey, isInTournament, openHome, resume, showTournament, spectate, takeAction } from "../navigation.js";
import type { RoomPage } from "../state.js";
import type { Input } from "../widgets/layout.js";
import { openLobby } from "./lobby.js";
import { readyActions } from "./room-view.js";
import { handleWaitingKey } from "./waiting.js";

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
  if (action) takeAction(app, action, () => returnFromReplay(app, page));
  else if (!room.game && isPlayer && !closeReason) handleWaitingKey(app, page, key);
  else if (isInTournament(app, room)) backToTournament(app, page, key);
  else if (isPlayer && (key === "escape" || key === "n")) openHome(app);
  else if (key === "escape") openLobby(app);
}

function returnFromReplay(app: App, page: RoomPage): void {
  if (isInTournament(app, page.room)) showTournament(app);
  else if (page.closeReason) openHome(app);
  else if (ownSymbols(page).length > 0) resume(app, page.room.code);
  else spectate(app, page.room.code);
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

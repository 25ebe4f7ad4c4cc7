// Keys and clicks in a room.
import { describeMove, isThreeByThree, type Move } from "@tictactoe/shared/rules";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../../../game/viewpoint.js";
import type { Input } from "../../messages.js";
import { ARROWS, openHome, request, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import { openLobby } from "../lobby.js";
import { requestReplay } from "../replay.js";
import type { RoomPage } from "./page.js";
import { cellInDueBoard, ultimateToPlay, whyNotAllowed } from "./ultimate-moves.js";

const NOT_YOUR_TURN = "It is not your turn yet.";
/** A key that comes again this soon has bounced, or is being held. */
const DOUBLED_MS = 150;

/** What a key or a click does in a room. */
export function handleInput(state: State, page: RoomPage, input: Input): Next {
  const { room, game } = page;
  const key = input.type === "key" ? input.key : "";
  if (page.isConfirmingResign) {
    const answered = { ...state, page: { ...page, isConfirmingResign: false } };
    return key === "y" ? request(answered, { type: "resign", room }) : { state: answered };
  }
  const isPlayer = ownSymbols(page).length > 0;
  if (key === "escape") return isPlayer ? openHome(state) : openLobby(state);
  if (!game || page.closeReason) return { state };
  if (game.turn && !isPlayer) return { state };
  if (game.turn) {
    const noted = { ...page, lastKey: { key, at: state.now } };
    const next = { ...state, page: noted };
    return isDoubled(page, key, state.now) ? { state: next } : duringGame(next, noted, input);
  }

  if (key === "r") return requestReplay(state, game.id, { type: isPlayer ? "playing" : "watching", code: room.code });
  if (key === "n" && isPlayer) return openHome(state);
  if ((key === "enter" || key === "y") && mayAskRematch(page)) return request(state, { type: "rematch", room });
  return { state };
}

/** In Ultimate the cursor and the digits move to the next board, so a doubled key would play a second move unseen. */
function isDoubled({ room, lastKey }: RoomPage, key: string, now: number): boolean {
  const playsMove = room.rules.variant === "ultimate" && /^([1-9]|enter)$/.test(key);
  return playsMove && lastKey?.key === key && now - lastKey.at < DOUBLED_MS;
}

function duringGame(state: State, page: RoomPage, input: Input): Next {
  if (input.type === "cell") return play(state, page, input.cell);
  if (input.type !== "key") return { state };
  const { key } = input;
  const { room, cursor } = page;
  const { rows, cols } = room.rules;
  if (key === "enter") return play(state, page, cursor);
  if (key === "r") return showPage(state, { ...page, isConfirmingResign: true });
  if (key === "u") return request(state, { type: "undo", room });
  if (key === "?") return request(state, { type: "askHint", room });
  if (/^[1-9]$/.test(key)) return playDigit(state, page, Number(key));
  const arrow = ARROWS.get(key);
  if (!arrow) return { state };
  const moved = { row: clamp(cursor.row + arrow.row, rows), col: clamp(cursor.col + arrow.col, cols) };
  return showPage(state, { ...page, cursor: moved });
}

/** The digits count the cells of 3×3, or of the small board that is due in Ultimate. */
function playDigit(state: State, page: RoomPage, digit: number): Next {
  const { rules } = page.room;
  const place = { row: Math.floor((digit - 1) / 3), col: (digit - 1) % 3 };
  if (rules.variant !== "ultimate") return isThreeByThree(rules) ? play(state, page, place) : { state };
  const game = ultimateToPlay(page);
  const cell = game && cellInDueBoard(game, place);
  if (cell) return play(state, page, cell);
  const notice = game ? "Any open board will do, so choose with the arrows and Enter." : NOT_YOUR_TURN;
  return { state: { ...state, notice } };
}

function play(state: State, page: RoomPage, move: Move): Next {
  const aimed = { ...state, page: { ...page, cursor: move } };
  const notice = obviousRefusal(page, move);
  return notice ? { state: { ...aimed, notice } } : request(aimed, { type: "move", room: page.room, move });
}

/** The server judges every move, but there is no need to ask it about one that the screen already shows to be wrong. */
function obviousRefusal(page: RoomPage, move: Move): string | undefined {
  if (!symbolToPlay(page)) return NOT_YOUR_TURN;
  if (page.game && page.room.rules.variant === "ultimate") return whyNotAllowed(page.game, move);
  return page.game?.board[move.row]?.[move.col] === "." ? undefined : `${describeMove(move)} is taken.`;
}

function clamp(index: number, length: number): number {
  return Math.min(length - 1, Math.max(0, index));
}

// Keys and clicks in a room.
import type { GameSnapshot, Level } from "@tictactoe/shared/protocol";
import { formatMove, isThreeByThree, type Move, variantOf } from "@tictactoe/shared/rules";
import { sameGameAt } from "../../../game/next-level.js";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../../../game/viewpoint.js";
import { whyNotAllowed } from "../../../text/illegal-move.js";
import type { Input } from "../../messages.js";
import { ARROWS, andThen, openHome, request, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import { openLobby } from "../lobby.js";
import { requestReplay } from "../replay.js";
import { enter, isInTournament, ownPart, showTournament } from "../tournament/current.js";
import { numberedCell, typedAfter, typedCell, whyNotACell } from "../typed-cell.js";
import type { RoomPage } from "./page.js";
import { ultimateToPlay } from "./ultimate-cursor.js";
import { handleWaitingKey } from "./waiting.js";

const NOT_YOUR_TURN = "It is not your turn yet.";
/** A key that comes again this soon has bounced, or is being held. */
const DOUBLED_MS = 150;

/** What a key or a click does in a room. */
export function handleInput(state: State, page: RoomPage, input: Input): Next {
  const { room, game, closeReason } = page;
  const key = input.type === "key" ? input.key : "";
  const isPlayer = ownSymbols(page).length > 0;
  if (!game && isPlayer && !closeReason) return handleWaitingKey(state, page, key);
  if (page.question === "resign") {
    const answered = { ...page, question: undefined };
    // On the widest boards `r` is also a column.
    if (page.typed && /^\d$/.test(key)) return typeKey(state, answered, key);
    const next = showPage(state, { ...answered, typed: "" });
    return key === "y" ? request(next.state, { type: "resign", room }) : next;
  }
  if (isInTournament(state, room) && (key === "escape" || closeReason || !game?.turn))
    return backToTournament(state, page, key);
  if (key === "escape") return isPlayer ? openHome(state) : openLobby(state);
  if (!game || closeReason) return { state };
  if (!game.turn) return afterGame({ ...state, page: { ...page, lastKey: undefined } }, page, game, key);
  if (!isPlayer) return { state };

  const noted = { ...page, lastKey: { key, at: state.now } };
  if (isDoubled(page, key, state.now)) return showPage(state, noted);
  if (input.type === "cell") return play(state, { ...noted, typed: "" }, input.cell);
  return key === "enter" ? pressEnter(state, noted) : typeKey(state, noted, key);
}

/** Enter also makes a player ready for their next game. */
function backToTournament(state: State, { game, playerId }: RoomPage, key: string): Next {
  if (key === "r" && game?.turn === null) return requestReplay(state, game.id, { type: "tournament" });
  if (key !== "escape" && key !== "enter") return { state };
  const isResting = playerId && state.tournament && ownPart(state, state.tournament.snapshot) === "resting";
  return key === "enter" && isResting ? andThen(showTournament(state), enter) : showTournament(state);
}

function afterGame(state: State, page: RoomPage, game: GameSnapshot, key: string): Next {
  const { room, offeredLevel } = page;
  const isPlayer = ownSymbols(page).length > 0;
  if (key === "r") return requestReplay(state, game.id, { type: isPlayer ? "playing" : "watching", code: room.code });
  if (key === "n" && isPlayer) return openHome(state);
  if (key === "t" && offeredLevel) return tryLevel(state, page, offeredLevel);
  if ((key === "enter" || key === "y") && mayAskRematch(page)) return request(state, { type: "rematch", room });
  return { state };
}

/** Starts a game like the last against another level, which becomes the player's choice. */
function tryLevel(state: State, { room }: RoomPage, level: Level): Next {
  const choices = { ...state.choices, level };
  const options = { ...sameGameAt(level, room), symbol: choices.symbol };
  return request({ ...state, choices }, { type: "create", options });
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
  const isPlayed = cell && isThreeByThree(room.rules) && page.game?.board[cell.row]?.[cell.col] !== ".";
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

  if (key === "r") return showPage(state, { ...page, question: "resign" });
  if (key === "u") return request(shown.state, { type: "undo", room });
  if (key === "?") return request(shown.state, { type: "askHint", room });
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
  return notice ? { state: { ...aimed, notice } } : request(aimed, { type: "move", room: page.room, move });
}

/** The server judges every move, but there is no need to ask it about one that the screen already shows to be wrong. */
function obviousRefusal(page: RoomPage, move: Move): string | undefined {
  return page.game && symbolToPlay(page) ? whyNotAllowed(page.game, move) : NOT_YOUR_TURN;
}

function clamp(index: number, length: number): number {
  return Math.min(length - 1, Math.max(0, index));
}

import { allowsHelp, type GameSnapshot } from "@tictactoe/shared/protocol";
import { isThreeByThree, variantOf } from "@tictactoe/shared/rules";
import { forcedBoard } from "../../../game/ultimate.js";
import { mayAskRematch, ownSymbols } from "../../../game/viewpoint.js";
import { closeReasonOf } from "../../../text/room.js";
import type { State } from "../../state.js";
import { boardBeside } from "../../widgets/board.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../../widgets/frame.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import { type Row, span, wrap } from "../../widgets/layout.js";
import { ultimateFooter } from "../../widgets/ultimate/board.js";
import { isInTournament, ownPart } from "../tournament/current.js";
import { gameMessage } from "./message.js";
import type { RoomPage } from "./page.js";
import { panelView } from "./panel.js";
import { ultimateToPlay } from "./ultimate-cursor.js";
import { previewOf } from "./ultimate-message.js";
import { viewWaiting } from "./waiting.js";

/** A room: its game, or the wait for one. */
export function viewRoom(state: State, page: RoomPage): Content {
  const { display } = state;
  const { game, room, closeReason } = page;
  const corner = [span(isNarrow(display) ? "" : "room ", "dim"), span(room.code, "bold")];
  if (!game && !closeReason) return { corner, ...viewWaiting(state, page) };
  const showsUltimate = game !== null && variantOf(room.rules).hasSmallBoards;
  const closing = closeReason ? wrap(closeReasonOf(closeReason, room), innerWidth(display), "warn", "bold") : [];
  return {
    corner,
    // With one row more, these boards fit 80×24 whole, or at a larger scale.
    isTall: room.rules.rows === 5 || room.rules.rows > 18 || showsUltimate,
    footer: showsUltimate ? ultimateFooter(display) : undefined,
    message: game && !closeReason ? gameMessage(state, page, game) : closing,
    keys: [...keysFor(state, page), ["q", "quit"]],
    body: (_, height) => (game ? gameBody(state, page, game, height) : []),
  };
}

function gameBody(state: State, page: RoomPage, game: GameSnapshot, height: number): Row[] {
  const picture = {
    game,
    cursor: ownSymbols(page).length > 0 && game.turn && !page.closeReason ? page.cursor : undefined,
    isViewersTurn: Boolean(ultimateToPlay(page)),
    preview: previewOf(page),
  };
  return boardBeside(picture, state.display, height, (width, board) => panelView(state, page, width, height, board));
}

function keysFor(state: State, page: RoomPage): KeyHint[] {
  const { display, tournament } = state;
  const { game, room, offeredLevel } = page;
  if (page.question)
    return [
      ["y", "resign"],
      ["n", "play on"],
    ];
  const replay: KeyHint[] = game?.turn === null && !page.closeReason ? [["r", "replay"]] : [];
  const isInside = tournament && isInTournament(state, room);
  if (isInside && (!game?.turn || page.closeReason || !page.playerId)) {
    const isResting = page.playerId && ownPart(state, tournament.snapshot) === "resting";
    return [...(isResting ? [["enter", "ready"] as const] : []), ...replay, ["esc", "standings"]];
  }
  if (ownSymbols(page).length === 0) return [...replay, ["esc", "lobby"]];
  if (page.closeReason || !game) return [["esc", "home"]];
  if (!game.turn) {
    const offer: KeyHint[] = offeredLevel ? [["t", `try ${offeredLevel}`]] : [];
    const again: KeyHint[] = mayAskRematch(page) ? [["enter", "play again"]] : [];
    return [...offer, ...again, ...replay, ["esc", "home"]];
  }
  const help: KeyHint[] = allowsHelp(room)
    ? [
        ["?", "hint"],
        ["u", "undo"],
      ]
    : [];
  const hasDueBoard = ultimateToPlay(page) && forcedBoard(game) && !isNarrow(display);
  return [
    ...(isNarrow(display) && help.length > 0 ? [] : [[glyphsFor(display).arrows, "move"] as const]),
    [isThreeByThree(room.rules) || hasDueBoard ? "enter/1-9" : "enter", "play"],
    ...help,
    ["r", "resign"],
    ["esc", isInside ? "standings" : "home"],
  ];
}

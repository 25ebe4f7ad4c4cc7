import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { mayAskRematch, ownSymbols } from "../../follow/chair.js";
import { closingOf, nameOf, resultOf, tauntOf, waitingFor } from "../../follow/wording.js";
import { hasDigitKeys } from "../handle.js";
import type { RoomPage, State } from "../state.js";
import { boardView } from "./board.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import { beside, centre, centreEach, clip, type Display, type Line, span, wrap } from "./layout.js";
import { panelView } from "./panel.js";

/** A room: its game, or the wait for one. */
export function roomView(state: State, page: RoomPage, display: Display): Content {
  const { game } = page;
  const width = innerWidth(display);
  return {
    corner: [span(isNarrow(display) ? "" : "room ", "dim"), span(page.room.code, "bold")],
    isForCopying: !game,
    message: messageFor(state, page, display),
    keys: [...keysFor(page, display), ["q", "quit"]],
    body: (_, height) => (game ? gameBody(page, game, display, height) : waitingBody(state, page, width)),
  };
}

function isPlaying(page: RoomPage): boolean {
  return ownSymbols(page).length > 0 && Boolean(page.game?.turn) && !page.closed;
}

function gameBody(page: RoomPage, game: GameSnapshot, display: Display, height: number): Line[] {
  const width = innerWidth(display);
  const [panelWidth, between] = isNarrow(display) ? [Math.min(24, Math.floor(width / 2)), 2] : [24, 5];
  const picture = {
    game,
    cursor: isPlaying(page) ? page.cursor : undefined,
    numbered: isPlaying(page) && hasDigitKeys(page),
  };
  const board = boardView(picture, width - panelWidth - between, height, glyphsFor(display));
  return centre(beside(board, panelView(page, display, panelWidth, height), between), width);
}

function waitingBody({ sharing }: State, page: RoomPage, width: number): Line[] {
  const { room } = page;
  if (page.closed) return [];
  const heading = wrap(waitingFor(room), width, "bold");
  if (room.opponent === "anyone") {
    return centreEach(
      [...heading, [], ...wrap("A rival on this computer types:", width, "dim"), ...wrap(sharing.rival, width)],
      width,
    );
  }
  const lines = [
    ...heading,
    [],
    [span("Code  "), span(`  ${room.code}  `, "good", "bold", "inverse")],
    [],
    [span("They join with:", "dim")],
    ...wrap(sharing.join.replace("CODE", room.code), width, "bold"),
    ...(width > 60
      ? [[], [span("Others watch with:", "dim")], ...wrap(sharing.watch.replace("CODE", room.code), width)]
      : []),
  ];
  return centreEach(lines, width);
}

function messageFor(state: State, page: RoomPage, display: Display): Line[] {
  const { room, game } = page;
  const width = innerWidth(display);
  if (page.closed) return wrap(closingOf(page.closed), width, "warn", "bold");
  if (!game) return room.opponent === "friend" ? wrap(state.sharing.afar, width, "dim") : [];
  if (page.isConfirmingResign) return [[span("Resign this game? (y/n)", "warn", "bold")]];
  if (!game.turn) {
    const [asker] = game.rematch ?? [];
    const rematch =
      asker &&
      (ownSymbols(page).includes(asker)
        ? "Waiting for an answer to your rematch..."
        : `${nameOf(room, asker)} wants to play again.`);
    return [clip([span(resultOf(room, game), "bold")], width), ...wrap(rematch ?? tauntOf(room, game) ?? "", width)];
  }
  const own = ownSymbols(page);
  const name = nameOf(room, game.turn);
  const turn =
    own.length === 1 && own[0] === game.turn
      ? "Your move"
      : room.players[game.turn]?.level
        ? `${name} is thinking...`
        : `${name} to move`;
  // How to watch is worth a line until the game is under way.
  const invites = own.length > 0 && game.moves.length < 2;
  const tip = invites
    ? wrap(`Others can watch with: ${state.sharing.watch.replace("CODE", room.code)}`, width, "dim")
    : [];
  return [
    clip([span(`${game.turn} `, game.turn, "bold"), span(turn, "bold")], width),
    ...(tip.length <= (isNarrow(display) ? 2 : 1) ? tip : []),
  ];
}

function keysFor(page: RoomPage, display: Display): KeyHint[] {
  if (page.isConfirmingResign)
    return [
      ["y", "resign"],
      ["n", "play on"],
    ];
  if (ownSymbols(page).length === 0) return [["esc", "lobby"]];
  if (page.closed) return [["esc", "home"]];
  if (!page.game) return [["esc", "cancel"]];
  if (!page.game.turn) return [...(mayAskRematch(page) ? [["enter", "play again"] as const] : []), ["esc", "home"]];
  const play = hasDigitKeys(page) ? "enter/1-9" : "enter";
  return [
    [glyphsFor(display).arrows, "move"],
    [play, "play"],
    ["r", "resign"],
    ["esc", "home"],
  ];
}

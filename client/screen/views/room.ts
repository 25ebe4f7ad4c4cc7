import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { hasCoach, mayAskRematch, ownSymbols } from "../../follow/chair.js";
import { matchFlags } from "../../follow/venue.js";
import { closingOf, hintOf, isSmall, nameOf, resultOf, tauntOf, waitingFor } from "../../follow/wording.js";
import type { RoomPage, State } from "../state.js";
import { boardBeside } from "./board.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import { centreEach, clip, type Display, type Line, span, wrap } from "./layout.js";
import { panelView } from "./panel.js";

/** A room: its game, or the wait for one. */
export function roomView(state: State, page: RoomPage, display: Display): Content {
  const { game } = page;
  const width = innerWidth(display);
  return {
    corner: [span(isNarrow(display) ? "" : "room ", "dim"), span(page.room.code, "bold")],
    isForCopying: !game,
    isTall: page.room.rules.rows > 18,
    message: messageFor(state, page, display),
    keys: [...keysFor(page, display), ["q", "quit"]],
    body: (_, height) => (game ? gameBody(page, game, display, height) : waitingBody(state, page, width)),
  };
}

function isPlaying(page: RoomPage): boolean {
  return ownSymbols(page).length > 0 && Boolean(page.game?.turn) && !page.closed;
}

function gameBody(page: RoomPage, game: GameSnapshot, display: Display, height: number): Line[] {
  const picture = {
    game,
    cursor: isPlaying(page) ? page.cursor : undefined,
    numbered: isPlaying(page) && isSmall(page.room.rules),
  };
  return boardBeside(picture, display, height, (width) => panelView(page, display, width, height));
}

function waitingBody({ sharing }: State, page: RoomPage, width: number): Line[] {
  const { room } = page;
  if (page.closed) return [];
  const heading = wrap(waitingFor(room), width, "bold");
  if (room.opponent === "anyone") {
    return centreEach(
      [
        ...heading,
        [],
        ...wrap("A rival on this computer types:", width, "dim"),
        ...wrap(sharing.rival + matchFlags(room), width),
      ],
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
  const invites = own.length > 0 && !page.hint && game.moves.length < 2;
  const tip = invites
    ? wrap(`Others can watch with: ${state.sharing.watch.replace("CODE", room.code)}`, width, "dim")
    : [];
  return [
    clip([span(`${game.turn} `, game.turn, "bold"), span(turn, "bold")], width),
    ...(page.hint ? wrap(hintOf(page.hint, room.rules), width, "good") : []),
    ...(tip.length <= (isNarrow(display) ? 2 : 1) ? tip : []),
  ];
}

function keysFor(page: RoomPage, display: Display): KeyHint[] {
  if (page.isConfirmingResign)
    return [
      ["y", "resign"],
      ["n", "play on"],
    ];
  const replay: KeyHint[] = page.game?.turn === null ? [["r", "replay"]] : [];
  if (ownSymbols(page).length === 0) return [...replay, ["esc", "lobby"]];
  if (page.closed) return [["esc", "home"]];
  if (!page.game) return [["esc", "cancel"]];
  if (!page.game.turn)
    return [...(mayAskRematch(page) ? [["enter", "play again"] as const] : []), ...replay, ["esc", "home"]];
  const coach: KeyHint[] = hasCoach(page.room)
    ? [
        ["?", "hint"],
        ["u", "undo"],
      ]
    : [];
  return [
    ...(isNarrow(display) && coach.length > 0 ? [] : [[glyphsFor(display).arrows, "move"] as const]),
    [isSmall(page.room.rules) ? "enter/1-9" : "enter", "play"],
    ...coach,
    ["r", "resign"],
    ["esc", "home"],
  ];
}

import { allowsHelp, type GameSnapshot } from "@tictactoe/shared/protocol";
import { isThreeByThree } from "@tictactoe/shared/rules";
import { forcedBoard } from "../../../game/ultimate.js";
import { mayAskRematch, ownSymbols } from "../../../game/viewpoint.js";
import { matchFlags } from "../../../terminal/share-links.js";
import { closeReasonOf, hintOf, nameOf, rematchOfferOf, resultOf, tauntOf, waitingFor } from "../../../text/room.js";
import type { State } from "../../state.js";
import { boardBeside } from "../../widgets/board.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../../widgets/frame.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import { centreEach, clip, type Display, type Row, span, wrap } from "../../widgets/layout.js";
import { ultimateFooter } from "../../widgets/ultimate/board.js";
import type { RoomPage } from "./page.js";
import { panelView } from "./panel.js";
import { previewOf, ultimateMessage } from "./ultimate-message.js";
import { ultimateToPlay } from "./ultimate-moves.js";

/** A room: its game, or the wait for one. */
export function viewRoom(state: State, page: RoomPage): Content {
  const { display } = state;
  const { game } = page;
  const width = innerWidth(display);
  const showsUltimate = game !== null && page.room.rules.variant === "ultimate";
  return {
    corner: [span(isNarrow(display) ? "" : "room ", "dim"), span(page.room.code, "bold")],
    isForCopying: !game,
    isTall: page.room.rules.rows > 18 || showsUltimate,
    footer: showsUltimate ? ultimateFooter(display) : undefined,
    message: messageFor(state, page, display),
    keys: [...keysFor(page, display), ["q", "quit"]],
    body: (_, height) => (game ? gameBody(state, page, game, height) : waitingBody(state, page, width)),
  };
}

function isPlaying(page: RoomPage): boolean {
  return ownSymbols(page).length > 0 && Boolean(page.game?.turn) && !page.closeReason;
}

function gameBody(state: State, page: RoomPage, game: GameSnapshot, height: number): Row[] {
  const picture = {
    game,
    variant: page.room.rules.variant,
    cursor: isPlaying(page) ? page.cursor : undefined,
    numbered: isPlaying(page) && (isThreeByThree(page.room.rules) || Boolean(ultimateToPlay(page))),
    preview: previewOf(page),
  };
  return boardBeside(picture, state.display, height, (width) => panelView(state, page, width, height));
}

function waitingBody({ sharing }: State, page: RoomPage, width: number): Row[] {
  const { room } = page;
  if (page.closeReason) return [];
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
  const rows = [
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
  return centreEach(rows, width);
}

function messageFor(state: State, page: RoomPage, display: Display): Row[] {
  const { room, game } = page;
  const width = innerWidth(display);
  if (page.closeReason) return wrap(closeReasonOf(page.closeReason), width, "warn", "bold");
  if (!game) return room.opponent === "friend" ? wrap(state.sharing.remoteAdvice, width, "dim") : [];
  if (page.isConfirmingResign) return [[span("Resign this game? (y/n)", "warn", "bold")]];
  if (!game.turn) {
    const [asker] = game.rematch ?? [];
    const rematch =
      asker &&
      (ownSymbols(page).includes(asker) ? "Waiting for an answer to your rematch..." : rematchOfferOf(room, asker));
    return [clip([span(resultOf(room, game), "bold")], width), ...wrap(rematch ?? tauntOf(room, game) ?? "", width)];
  }
  const own = ownSymbols(page);
  const name = nameOf(room, game.turn);
  const whose =
    own.length === 1 && own[0] === game.turn
      ? "Your move"
      : room.players[game.turn]?.level
        ? `${name} is thinking...`
        : `${name} to move`;
  const turn = clip([span(`${game.turn} `, game.turn, "bold"), span(whose, "bold")], width);
  const hint = page.hint ? wrap(hintOf(page.hint, room.rules), width, "good") : [];
  const command = state.sharing.watch.replace("CODE", room.code);
  const invitation = own.length > 0 ? wrap(`Others can watch with: ${command}`, width, "dim") : [];
  if (room.rules.variant === "ultimate") return ultimateMessage(page, game, display, { turn, hint, invitation });
  // The command for watching is shown only until both sides have moved.
  const invites = !page.hint && game.moves.length < 2 && invitation.length <= (isNarrow(display) ? 2 : 1);
  return [turn, ...hint, ...(invites ? invitation : [])];
}

function keysFor(page: RoomPage, display: Display): KeyHint[] {
  if (page.isConfirmingResign)
    return [
      ["y", "resign"],
      ["n", "play on"],
    ];
  const replay: KeyHint[] = page.game?.turn === null ? [["r", "replay"]] : [];
  if (ownSymbols(page).length === 0) return [...replay, ["esc", "lobby"]];
  if (page.closeReason) return [["esc", "home"]];
  if (!page.game) return [["esc", "cancel"]];
  if (!page.game.turn)
    return [...(mayAskRematch(page) ? [["enter", "play again"] as const] : []), ...replay, ["esc", "home"]];
  const help: KeyHint[] = allowsHelp(page.room)
    ? [
        ["?", "hint"],
        ["u", "undo"],
      ]
    : [];
  const hasDueBoard = ultimateToPlay(page) && forcedBoard(page.game) && !isNarrow(display);
  return [
    ...(isNarrow(display) && help.length > 0 ? [] : [[glyphsFor(display).arrows, "move"] as const]),
    [isThreeByThree(page.room.rules) || hasDueBoard ? "enter/1-9" : "enter", "play"],
    ...help,
    ["r", "resign"],
    ["esc", "home"],
  ];
}

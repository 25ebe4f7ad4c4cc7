import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import type { RoomEvent } from "../game/followed-room.js";
import { isAway, type Presence } from "../game/presence.js";
import { boardText } from "../terminal/board-text.js";
import type { Output } from "../terminal/output.js";
import { announcementOf } from "../text/announcement.js";
import { describeLastMove, describeWinningLine } from "../text/position.js";
import {
  closeReasonOf,
  headingOf,
  moveOf,
  nameOf,
  rematchOfferOf,
  resultOf,
  scoreOf,
  tauntOf,
  waitingFor,
} from "../text/room.js";
import { moveNotes, positionNotes, resultNotes } from "../text/ultimate-position.js";

/** What decides how events are printed. */
type Style = Pick<Output, "colourise" | "bell" | "isBrief">;

/** The lines that describe an event to a player or a spectator. */
export function narrate(event: RoomEvent, { colourise, bell, isBrief }: Style): string[] {
  const withBoard = (heading: string, game: GameSnapshot, notes = positionNotes(game)): string[] => [
    heading,
    "",
    ...boardText(game, colourise),
    "",
    ...notes,
    ...(notes.length > 0 ? [""] : []),
  ];
  switch (event.type) {
    case "waiting":
      return [waitingFor(event.room)];
    case "opponentArrived":
      return [`${bell}Both players are here.`];
    case "presence":
      return presenceChanges(event.room, event.before, event.after);
    case "started":
      if (isBrief) return [headingOf(event.room), ...whereItStands(event.room, event.game)];
      return withBoard(colourise("bold", headingOf(event.room)), event.game);
    case "rewound":
      if (isBrief) return [...announcementOf(event), ...positionNotes(event.game)];
      return withBoard("The game has gone back to this board:", event.game);
    case "moved":
      if (isBrief) return announcementOf(event);
      return withBoard(`${moveOf(event.room, event.symbol, event.move)}:`, event.game, moveNotes(event.game));
    case "ended":
      return ending(event.room, event.game);
    case "rematchAsked":
      return (event.game.rematch ?? []).map((symbol) => rematchOfferOf(event.room, symbol));
    case "closed":
      return [closeReasonOf(event.reason, event.room)];
    case "snapshot":
      return [];
  }
}

/** For somebody who arrives in the middle of a game, and is shown no board. */
function whereItStands(room: RoomSnapshot, game: GameSnapshot): string[] {
  const { length } = game.moves;
  return [...(length > 0 ? [`${length} moves so far. ${describeLastMove(room, game)}`] : []), ...positionNotes(game)];
}

function ending(room: RoomSnapshot, game: GameSnapshot): string[] {
  const taunt = tauntOf(room, game);
  return [
    ...describeWinningLine(game, room.rules),
    `Result: ${resultOf(room, game)}`,
    ...resultNotes(game),
    ...(taunt ? [taunt] : []),
    ...(room.tournament ? [] : [`Score: ${scoreOf(room)}`]),
  ];
}

function presenceChanges(room: RoomSnapshot, before: Presence, after: Presence): string[] {
  const lines = SYMBOLS.filter((symbol) => isAway(before, room, symbol) !== isAway(after, room, symbol)).map(
    (symbol) => `${nameOf(room, symbol)} ${isAway(after, room, symbol) ? "is not connected" : "is back"}.`,
  );
  return before.spectators === after.spectators ? lines : [...lines, `Spectators: ${after.spectators}`];
}

import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import type { RoomEvent } from "../game/followed-room.js";
import { isAway, type Presence } from "../game/presence.js";
import { boardText } from "../terminal/board-text.js";
import type { Output } from "../terminal/output.js";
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

/** The lines that describe an event to a player or a spectator. */
export function narrate(event: RoomEvent, { colourise, bell }: Pick<Output, "colourise" | "bell">): string[] {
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
      return withBoard(colourise("bold", headingOf(event.room)), event.game);
    case "rewound":
      return withBoard("The game has gone back to this board:", event.game);
    case "moved":
      return withBoard(`${moveOf(event.room, event.symbol, event.move)}:`, event.game, moveNotes(event.game));
    case "ended":
      return ending(event.room, event.game);
    case "rematchAsked":
      return (event.game.rematch ?? []).map((symbol) => rematchOfferOf(event.room, symbol));
    case "closed":
      return [closeReasonOf(event.reason)];
    case "snapshot":
      return [];
  }
}

function ending(room: RoomSnapshot, game: GameSnapshot): string[] {
  const taunt = tauntOf(room, game);
  return [
    `Result: ${resultOf(room, game)}`,
    ...resultNotes(game),
    ...(taunt ? [taunt] : []),
    `Score: ${scoreOf(room)}`,
  ];
}

function presenceChanges(room: RoomSnapshot, before: Presence, after: Presence): string[] {
  const lines = SYMBOLS.filter((symbol) => isAway(before, room, symbol) !== isAway(after, room, symbol)).map(
    (symbol) => `${nameOf(room, symbol)} ${isAway(after, room, symbol) ? "is not connected" : "is back"}.`,
  );
  return before.spectators === after.spectators ? lines : [...lines, `Spectators: ${after.spectators}`];
}

import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "../follow/chair.js";
import { type Company, isAway, type TableEvent } from "../follow/table.js";
import { cellName, closingOf, headingOf, nameOf, resultOf, scoreOf, tauntOf, waitingFor } from "../follow/wording.js";
import { boardText } from "./board-text.js";
import { paint } from "./colour.js";

const BELL = "\x07";

/** The lines that tell an event, to a player or a spectator. */
export function narrate(event: TableEvent): string[] {
  switch (event.type) {
    case "waiting":
      return [waitingFor(event.room)];
    case "opponentArrived":
      return [`${process.stdout.isTTY ? BELL : ""}Both players are here.`];
    case "company":
      return comingsAndGoings(event.room, event.before, event.after);
    case "started":
      return withBoard(paint("bold", headingOf(event.room)), event.game);
    case "rewound":
      return withBoard("The game has gone back to this board:", event.game);
    case "moved": {
      const { room, symbol, move, game } = event;
      return withBoard(`${nameOf(room, symbol)} (${symbol}) plays ${cellName(move, room.rules)}:`, game);
    }
    case "ended":
      return ending(event.room, event.game);
    case "rematchAsked":
      return (event.game.rematch ?? []).map((symbol) => `${nameOf(event.room, symbol)} wants to play again.`);
    case "closed":
      return [closingOf(event.reason)];
    case "snapshot":
      return [];
  }
}

function withBoard(heading: string, game: GameSnapshot): string[] {
  return [heading, "", ...boardText(game), ""];
}

function ending(room: RoomSnapshot, game: GameSnapshot): string[] {
  const taunt = tauntOf(room, game);
  return [`Result: ${resultOf(room, game)}`, ...(taunt ? [taunt] : []), `Score: ${scoreOf(room)}`];
}

function comingsAndGoings(room: RoomSnapshot, before: Company, after: Company): string[] {
  const lines = SYMBOLS.filter((symbol) => isAway(before, room, symbol) !== isAway(after, room, symbol)).map(
    (symbol) => `${nameOf(room, symbol)} ${isAway(after, room, symbol) ? "is not connected" : "is back"}.`,
  );
  return before.spectators === after.spectators ? lines : [...lines, `Spectators: ${after.spectators}`];
}

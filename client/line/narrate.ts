import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { describeMove } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { TableEvent } from "../follow/table.js";
import { closingOf, matchUp, nameOf, resultOf, scoreOf, winnerOf } from "../follow/wording.js";
import { boardText } from "./board-text.js";
import { paint } from "./colour.js";

/** The lines that tell an event, to a player or a spectator. */
export function narrate(event: TableEvent): string[] {
  switch (event.type) {
    case "started":
      return withBoard(paint("bold", matchUp(event.room)), event.game);
    case "rewound":
      return withBoard("The game has gone back to this board:", event.game);
    case "moved": {
      const { room, symbol, move, game } = event;
      return withBoard(`${nameOf(room, symbol)} (${symbol}) plays ${describeMove(move).toLowerCase()}:`, game);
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
  const winner = winnerOf(game);
  const taunt = winner && game.taunt ? [`${nameOf(room, winner)} says: "${plainText(game.taunt)}"`] : [];
  return [`Result: ${resultOf(room, game)}`, ...taunt, `Score: ${scoreOf(room)}`];
}

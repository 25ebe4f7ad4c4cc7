// What is said to one person about their own room. A cell is named by its coordinate, such as `b2`.
import type { GameSnapshot, Level } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { WINS_FOR_NEXT_LEVEL } from "../game/next-level.js";
import { absentSymbols, type PresenceView, returnedSymbol } from "../game/presence.js";
import { resultFor } from "../game/result.js";
import { ownSymbols, soleOwnSymbol, type Viewpoint } from "../game/viewpoint.js";
import { forfeitOf } from "./forfeit.js";
import { minutesAndSeconds } from "./numbers.js";
import { describeRules, nameOf, rematchOfferOf, resultOf } from "./room.js";

/** Such as `Your move`, or `Grace to move`. */
export function turnSeenBy(viewpoint: Viewpoint, turn: PlayerSymbol): string {
  const { room } = viewpoint;
  if (soleOwnSymbol(viewpoint) === turn) return "Your move";
  return `${nameOf(room, turn)} ${room.players[turn]?.level ? "is thinking..." : "to move"}`;
}

/** How a finished game ended, such as `You win!` Spectators, and two at one keyboard, are told who won. */
export function resultSeenBy(viewpoint: Viewpoint, game: GameSnapshot): string {
  const own = soleOwnSymbol(viewpoint);
  if (!own || resultFor(game, own) === "drawn") return resultOf(viewpoint.room, game);
  const [other, how] = [nameOf(viewpoint.room, opposite(own)), forfeitOf(game)];
  if (resultFor(game, own) === "won") return how ? `You win! ${other} ${how}.` : "You win! Well played.";
  if (game.reason === "timeout") return `Your time ran out. ${other} wins this one.`;
  return how ? `You ${how}. ${other} wins this one.` : `${other} wins this one. Good try!`;
}

/** Who has asked to play again, if anybody has. */
export function rematchSeenBy(viewpoint: Viewpoint, { rematch: [asker] = [] }: GameSnapshot): string | undefined {
  if (!asker) return undefined;
  const isOwn = ownSymbols(viewpoint).includes(asker);
  return isOwn ? "Waiting for an answer to your rematch..." : rematchOfferOf(viewpoint.room, asker);
}

/** That one player, or both, are not connected. */
export function absenceOf(view: PresenceView): string | undefined {
  const { room } = view;
  const [symbol, second] = absentSymbols(view);
  if (!symbol) return undefined;
  if (second) return "Nobody is here: both players have left.";
  return `${nameOf(room, symbol)} has left${room.game?.turn ? ", but may come back" : ""}.`;
}

/** Such as `Grace is back.`, if somebody has come back since the latest move. */
export function returnOf(view: PresenceView): string | undefined {
  const symbol = returnedSymbol(view);
  return symbol && `${nameOf(view.room, symbol)} is back.`;
}

/** Such as `That is 3 wins in a row. Ready for hard?` */
export function levelOfferOf(level: Level): string {
  return `That is ${WINS_FOR_NEXT_LEVEL} wins in a row. Ready for ${level}?`;
}

/** What was chosen for a room that waits: the board, the clock, and who starts. */
export function choicesSeenBy(viewpoint: Viewpoint): string[] {
  const { room } = viewpoint;
  const clock = room.turnSeconds === null ? "No clock" : `${minutesAndSeconds(room.turnSeconds)} for each move`;
  const choices = [describeRules(room.rules), clock];
  if (room.opponent === "anyone") return choices;
  const waiting = room.players.X ? "X" : "O";
  const who = soleOwnSymbol(viewpoint) ? "You play" : `${nameOf(room, waiting)} plays`;
  return [...choices, `${who} ${waiting}, which goes ${waiting === "X" ? "first" : "second"}`];
}

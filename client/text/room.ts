// The sentences that describe a room. Everything that came from the server is made safe to show here.

import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  describeMove,
  formatMove,
  isDefaultGame,
  isThreeByThree,
  type Move,
  opposite,
  type PlayerSymbol,
  type Rules,
  type Size,
  SYMBOLS,
  variantOf,
} from "@tictactoe/shared/rules";
import { plainText, quote } from "@tictactoe/shared/text";
import { winnerOf } from "../view-models/game.js";
import type { Offer } from "../view-models/viewpoint.js";
import { minutesAndSeconds } from "./phrases.js";

/** A room, or the record of a past game. */
type Seated = Pick<RoomSnapshot, "players">;

/** Who has a seat, such as `Ada`. */
export function nameOf({ players }: Seated, symbol: PlayerSymbol): string {
  return plainText(players[symbol]?.name ?? "Nobody yet");
}

/** Such as `hard`, or `level 7`. */
export function levelNameOf(level: string): string {
  return (Number(level) ? "level " : "") + plainText(level);
}

/** Such as `Ada`, or `Computer (hard)`. */
export function nameAndLevelOf(room: Seated, symbol: PlayerSymbol): string {
  const level = room.players[symbol]?.level;
  return nameOf(room, symbol) + (level ? ` (${levelNameOf(level)})` : "");
}

/** Such as `Ada (X) vs Computer (O, hard)`. */
export function matchUp(room: Seated): string {
  const side = (symbol: PlayerSymbol): string => {
    const level = room.players[symbol]?.level;
    return `${nameOf(room, symbol)} (${symbol}${level ? `, ${levelNameOf(level)}` : ""})`;
  };
  return `${side("X")} vs ${side("O")}`;
}

/** How a finished game ended, such as `X wins. Grace resigned.` */
export function resultOf(room: Seated, game: GameSnapshot): string {
  const winner = winnerOf(game);
  if (!winner) return game.reason === "agreed" ? "It's a draw, by agreement." : "It's a draw.";
  const [loser, how] = [nameOf(room, opposite(winner)), howLost(game)];
  if (how) return `${winner} wins. ${loser} ${how}.`;
  if (room.players[winner]?.id === null) return `${winner} wins. Better luck next time, ${loser}.`;
  return `${winner} wins. Well played, ${nameOf(room, winner)}!`;
}

/** What the computer said on winning, with who said it. */
export function tauntOf(room: Seated, game: GameSnapshot): string | undefined {
  const winner = winnerOf(game);
  return winner && game.taunt ? `${nameOf(room, winner)} says: "${plainText(game.taunt)}"` : undefined;
}

export function waitingFor(room: RoomSnapshot): string {
  return room.opponent === "anyone" ? "Looking for an opponent..." : "Waiting for a friend to join...";
}

/** Such as `Ada 2, Computer 1, drawn 3`. */
export function scoreOf(room: RoomSnapshot): string {
  const wins = (symbol: PlayerSymbol): string => `${nameOf(room, symbol)} ${room.players[symbol]?.wins ?? 0}`;
  return `${wins("X")}, ${wins("O")}, drawn ${room.draws}`;
}

/** A few words on where a game stands, such as `X to move`. */
export function progressOf(game: GameSnapshot | null): string {
  if (!game) return "waiting";
  if (game.turn) return `${game.turn} to move`;
  const winner = winnerOf(game);
  return winner ? `${winner} won` : "drawn";
}

/** What both players are told before they agree to a takeback. */
export const COST_OF_TAKEBACK = "The game would not count.";

const OFFERS: Record<string, string> = {
  draw: "offers a draw.",
  takeback: `asks to take back a move. ${COST_OF_TAKEBACK}`,
  rematch: "wants to play again.",
};

/** Such as `Grace wants to play again.` */
export function offerOf(room: Seated, { kind, by }: Offer): string {
  return `${nameOf(room, by)} ${OFFERS[kind] ?? "makes an offer."}`;
}

/** That an offer was declined or withdrawn. The server does not say which. */
export function droppedOfferOf({ kind }: Offer): string {
  return `No ${plainText(kind)} for now.`;
}

/** Such as `Clocks: Ada 2:58, Grace 3:00.`, if the game has a clock for the whole of it. */
export function clocksOf(room: Seated, { timeLeftMs }: GameSnapshot): string[] {
  if (!timeLeftMs) return [];
  const people = SYMBOLS.filter((symbol) => !room.players[symbol]?.level);
  const times = people.map(
    (symbol) => `${nameOf(room, symbol)} ${minutesAndSeconds(Math.ceil(timeLeftMs[symbol] / 1000))}`,
  );
  return [`Clocks: ${times.join(", ")}.`];
}

/** Such as `Ada (O) plays c2`. */
export function moveOf(game: Seated & { rules: Rules }, symbol: PlayerSymbol, move: Move): string {
  return `${nameOf(game, symbol)} (${symbol}) plays ${cellName(move, game.rules)}`;
}

/** A board in one word: `Ultimate`, or a size such as `15x15`. */
export function boardNameOf(rules: Rules): string {
  return variantOf(rules).title;
}

/** The same with any tie-break, such as `Ultimate (tie-break)`. */
export function fullBoardNameOf(rules: Rules): string {
  return boardNameOf(rules) + (rules.tiebreak ? " (tie-break)" : "");
}

/** `Ultimate`, or such as `15x15, 5 in a row`. */
export function describeRules(rules: Rules): string {
  return fullBoardNameOf(rules) + (rules.variant ? "" : `, ${rules.inARow} in a row`);
}

/** Why a room has closed, from the server's `reason`. A tournament's room is closed as `expired` soon after its game. */
export function closeReasonOf(reason: string, room?: RoomSnapshot, isOfTournament = !!room?.tournament): string {
  if (room?.tournament && reason === "expired") return "This tournament game is over, and its room has closed.";
  if (isOfTournament && reason === "removed") return "The organiser or the server's host has closed this room.";
  if (reason === "removed") return "The server's host has closed this room.";
  if (reason === "abandoned") return "A player never came, so the game was called off. It has no result.";
  if (reason === "discarded") return "A player has discarded this game. It has no result.";
  if (reason === "cancelled") return "The room was closed before a game began.";
  return reason === "expired" ? "The room has closed, after standing idle." : "The room has closed.";
}

/** Who plays whom and, unless it is the standard game on 3×3, on what. */
export function headingOf(game: Seated & { rules: Rules }): string {
  const { rules } = game;
  return matchUp(game) + (isDefaultGame(rules) ? "" : `: ${describeRules(rules)}`);
}

/** A cell as it can be typed: `row 2, column 3` on 3×3, and `c2` on a board with labels. */
export function cellName(move: Move, size: Size): string {
  return isThreeByThree(size) ? describeMove(move).toLowerCase() : formatMove(move);
}

/** What follows the loser's name, such as `ran out of time`; `undefined` unless the game was won without a line. */
export function howLost(game: GameSnapshot): string | undefined {
  if (game.withdrawn) return "was withdrawn from the tournament";
  if (game.reason === "timeout") return "ran out of time";
  if (game.reason === "boards") return "took fewer small boards";
  return game.reason === "resigned" ? resignationOf(game) : undefined;
}

/** `resigned`, or such as `answered "hi", which is not a move`. The answer is made safe to show here. */
function resignationOf({ fault, boards }: GameSnapshot): string {
  if (!fault) return "resigned";
  if (fault.kind === "crashed")
    return fault.answer ? `crashed with "${plainText(fault.answer)}"` : "crashed, or could not start";
  if (fault.kind === "too_slow") return "gave no answer in time";
  const [answer, second] = fault.answer?.split("\n").map(quote) ?? [];
  if (second) return `printed two lines in one turn, ${answer} and ${second}`;
  if (fault.kind === "bad_answer") return answer ? `answered ${answer}, which is not a move` : "printed no move";
  if (fault.kind !== "illegal_move") return "had a fault";
  const why = boards ? "taken or outside the boards in play" : "taken or off the board";
  return `${answer ? `answered ${answer},` : "chose"} a cell that is ${why}`;
}

// What is said about a player's past games.
import { countsInTotals, type GameRecord, type Totals } from "@tictactoe/shared/protocol";
import { opposite } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import { resultFor, soleSymbol } from "../game/result.js";
import { boardNameOf, nameOf, progressOf } from "./room.js";

/** The headings of the columns that `summaryOf` fills. */
export const SUMMARY_HEADINGS: readonly string[] = ["When", "Result", "Board", "Against"];

/** What the star in a summary means. */
export const STAR_NOTE = "* assisted or at one keyboard, so not in the totals";

/** Such as `Won 3, lost 1, drawn 8`. */
export function totalsOf({ wins, losses, draws }: Totals): string {
  return `Won ${wins}, lost ${losses}, drawn ${draws}`;
}

/** A game from one player's side, as the cells of a table. A star marks a game that the totals leave out. */
export function summaryOf(game: GameRecord, playerId: string): string[] {
  const own = soleSymbol(game, playerId);
  const other = opposite(own ?? "X");
  const { level } = game.players[other];
  return [
    localTime(new Date(game.endedAt)),
    (own ? resultFor(game, own) : progressOf(game)) + (countsInTotals(game) ? "" : "*"),
    boardNameOf(game.rules),
    nameOf(game, other) + (level ? ` (${plainText(level)})` : ""),
  ];
}

/** Such as `2025-03-09 18:05`. */
function localTime(at: Date): string {
  const two = (value: number): string => String(value).padStart(2, "0");
  return `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`;
}

// What is said about a player's past games.
import { countsInTotals, type GameRecord, type Totals } from "@tictactoe/shared/protocol";
import { opposite, type Rules, RulesEngine } from "@tictactoe/shared/rules";
import { resultFor, soleSymbol } from "../view-models/game.js";
import { RECORD_GAMES, type RecordRow } from "../view-models/history.js";
import { boardNameOf, fullBoardNameOf, levelNameOf, nameAndLevelOf, nameOf, progressOf } from "./room.js";

/** The headings of the columns that `summaryOf` fills. */
export const SUMMARY_HEADINGS: readonly string[] = ["When", "Result", "Board", "Against"];

export function starNote(leftOutOf: "the totals" | "your record"): string {
  return `* assisted (as by a hint or a takeback) or at one keyboard, so not in ${leftOutOf}`;
}

export const NO_HISTORY = "No finished games yet.";

export const NO_RECORD =
  "No game counts yet. Those with a hint, an undo or a takeback, played on from a replay or at one keyboard do not.";

/** Such as `Won 3, lost 1, drawn 8`. */
export function totalsOf({ wins, losses, draws }: Totals): string {
  return `Won ${wins}, lost ${losses}, drawn ${draws}`;
}

/** A game from one player's side, as the cells of a table. A star marks a game that the totals leave out. */
export function summaryOf(game: GameRecord, playerId: string): string[] {
  const own = soleSymbol(game, playerId);
  return [
    localTime(new Date(game.endedAt)),
    (own ? resultFor(game, own) : progressOf(game)) + (countsInTotals(game) ? "" : "*"),
    boardNameOf(game.rules),
    own ? nameAndLevelOf(game, opposite(own)) : `${nameOf(game, "X")} and ${nameOf(game, "O")}`,
  ];
}

/** Such as `Your record`. It says so if some of the games are too old to be in it. */
export function recordTitle(games: readonly GameRecord[]): string {
  return `Your record${games.length > RECORD_GAMES ? ` (latest ${RECORD_GAMES.toLocaleString("en")} games)` : ""}`;
}

/** A record as the cells of a table, the first row of which has the headings. */
export function recordCells(record: readonly RecordRow[]): string[][] {
  return [
    ["Board", "Against", "Won", "Lost", "Drawn"],
    ...record.map(({ rules, level, won, lost, drawn }) => [
      boardAndLine(rules),
      levelNameOf(level ?? "people"),
      ...[won, lost, drawn].map(String),
    ]),
  ];
}

/** A record as lines of equal length, the first of which has the headings. */
export function recordTable(record: readonly RecordRow[]): string[] {
  const rows = recordCells(record);
  const pad = (text: string, column: number): string => {
    const width = Math.max(...rows.map((row) => row[column]?.length ?? 0));
    return column < 2 ? text.padEnd(width) : text.padStart(width);
  };
  return rows.map((row) => row.map(pad).join("  "));
}

/** A board's name, with the length of a line if that is not the usual one. */
function boardAndLine(rules: Rules): string {
  const isUsual = new RulesEngine({ ...rules, inARow: undefined }).rules.inARow === rules.inARow;
  return fullBoardNameOf(rules) + (isUsual ? "" : ` (${rules.inARow})`);
}

/** Such as `2025-03-09 18:05`. */
export function localTime(at: Date): string {
  const two = (value: number): string => String(value).padStart(2, "0");
  return `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`;
}

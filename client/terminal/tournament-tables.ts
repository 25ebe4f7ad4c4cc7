// A tournament's standings and games, as aligned lines of text.
import type { Crosstable, GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { opposite } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import stringWidth from "string-width";
import { onOneLine, type ResultRow } from "../text/csv.js";
import { shortEndingOf } from "../text/review.js";
import { nameOf } from "../text/room.js";
import { entrantNoteOf, pointsOf } from "../text/tournament.js";
import { winnerOf } from "../view-models/game.js";
import type { Season } from "../view-models/season.js";

/** With more entrants than this, a pair gets one character, so that a row still fits a wide terminal. */
const MOST_WITH_POINTS = 12;
const SIGNS_PER_COLUMN = 10;

/** What each result is worth. */
export const POINTS = { won: 1, drawn: 0.5, lost: 0 } as const;

/** The standings. `playerId`'s row is marked. */
export function standingsTable(
  { standings }: { readonly standings: readonly ResultRow[] },
  playerId?: string,
): string[] {
  const isRated = standings.some(({ elo }) => elo !== undefined);
  const hasUnplayed = standings.some(({ unplayed }) => unplayed > 0);
  const rows = standings.map((standing) => {
    const { id, rank, name, wins, draws, losses, faults, unplayed, tiebreak, elo, low = 0, high = 0 } = standing;
    const notes = [id === playerId && "you", standing.status ?? entrantNoteOf(standing)].filter(Boolean).join(", ");
    const own = [wins, draws, losses, faults, ...(hasUnplayed ? [unplayed] : []), tiebreak].map(String);
    const rating = elo === undefined ? ["", ""] : [signed(elo), `${signed(low)} to ${signed(high)}`];
    return [String(rank), plainText(name), pointsOf(standing, true), ...own, ...(isRated ? rating : []), notes];
  });
  const counts = ["Won", "Drawn", "Lost", "Faults", ...(hasUnplayed ? ["Unplayed"] : []), "Tie-break"];
  const figures = ["Points", ...counts, ...(isRated ? ["Elo", "95% interval"] : [])];
  return aligned([["Rank", "Name", ...figures, ""], ...rows], [0, ...figures.map((_, index) => index + 2)]);
}

/** A season: each player's points in all, and in each event. */
export function seasonTable({ events, standings }: Season): string[] {
  const figures = ["Points", ...events.map(({ code }) => plainText(code))];
  const rows = standings.map((row) => [
    String(row.rank),
    plainText(row.name),
    ...[row.points, ...row.events].map((points) => String(points ?? "-")),
  ]);
  return aligned([["Rank", "Name", ...figures], ...rows], [0, ...figures.map((_, index) => index + 2)]);
}

/** An Elo figure with its sign. */
export function signed(elo: number): string {
  return elo > 0 ? `+${elo}` : String(elo);
}

/** Who beat whom, with a line that explains it: a row and a column for each entrant, in the order of the standings. */
export function crossTable({ standings }: TournamentSnapshot, points: Crosstable): string[] {
  const ids = standings.map(({ id }) => id);
  const isSmall = ids.length <= MOST_WITH_POINTS;
  const cell = (id: string, other: string): string => {
    const [own, theirs = 0] = [points[id]?.[other], points[other]?.[id]];
    if (own === undefined) return id === other ? "\\" : ".";
    if (isSmall) return String(own);
    return own === theirs ? "=" : own > theirs ? "+" : "-";
  };
  const columns = inGroups(ids, isSmall ? 1 : SIGNS_PER_COLUMN);
  const headings = columns.map(([first = ""]) => String(ids.indexOf(first) + 1));
  const rows = standings.map(({ id, name }, index) => [
    String(index + 1),
    plainText(name),
    ...columns.map((others) => others.map((other) => cell(id, other)).join("")),
  ]);
  return [
    isSmall
      ? "Who beat whom: the points that each row took from each column (. is not played)."
      : "Who beat whom: each row against each column (+ ahead, = level, - behind, . not played).",
    ...aligned([["", "", ...headings], ...rows], isSmall ? [0, ...columns.map((_, index) => index + 2)] : [0]),
  ];
}

/** One line for each game. */
export function gamesTable(games: readonly GameRecord[]): string[] {
  const rows = games.map((game) => [
    plainText(game.id),
    nameOf(game, "X"),
    nameOf(game, "O"),
    shortEndingOf(game),
    faultIn(game),
  ]);
  return aligned([["Game", "X", "O", "Result", "Fault"], ...rows], []);
}

function faultIn(game: GameRecord): string {
  const [{ fault }, winner] = [game, winnerOf(game)];
  if (!fault || !winner) return "";
  const answer = fault.answer === undefined ? "" : ` "${onOneLine(fault.answer)}"`;
  return `${nameOf(game, opposite(winner))}: ${plainText(fault.kind)}${answer}`;
}

function inGroups(ids: readonly string[], size: number): string[][] {
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, index) =>
    ids.slice(index * size, (index + 1) * size),
  );
}

/** Pads each column to its widest cell, as a terminal shows it. */
export function aligned(rows: readonly string[][], rightAligned: readonly number[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(text));
  }
  const pad = (text: string, column: number): string => {
    const spaces = " ".repeat((widths[column] ?? 0) - stringWidth(text));
    return rightAligned.includes(column) ? spaces + text : text + spaces;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

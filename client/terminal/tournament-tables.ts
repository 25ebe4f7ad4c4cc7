// A tournament's standings and games, as aligned lines of text.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { opposite, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import stringWidth from "string-width";
import { shortEndingOf } from "../text/review.js";
import { nameOf } from "../text/room.js";
import { pointsOf } from "../text/tournament.js";
import { resultFor, winnerOf } from "../view-models/game.js";

/** With more entrants than this, a pair gets one character, so that a row still fits a wide terminal. */
const MOST_WITH_POINTS = 12;
const SIGNS_PER_COLUMN = 10;
const POINTS = { won: 1, drawn: 0.5, lost: 0 } as const;

/** The points that one player took from another; `undefined` if they have not met. */
type PointsAgainst = (playerId: string, opponentId: string) => number | undefined;

/** The standings. `playerId`'s row is marked. */
export function standingsTable({ standings }: TournamentSnapshot, playerId?: string): string[] {
  const rows = standings.map((standing) => {
    const { id, rank, name, wins, draws, losses, faults, withdrawn } = standing;
    const notes = [...(id === playerId ? ["you"] : []), ...(withdrawn ? ["withdrawn"] : [])];
    const counts = [wins, draws, losses, faults].map(String);
    return [String(rank), plainText(name), pointsOf(standing, true), ...counts, notes.join(", ")];
  });
  return aligned([["Rank", "Name", "Points", "Won", "Drawn", "Lost", "Faults", ""], ...rows], [0, 2, 3, 4, 5, 6]);
}

/** Who beat whom, with a line that explains it: a row and a column for each entrant, in the order of the standings. */
export function crossTable({ standings }: TournamentSnapshot, games: readonly GameRecord[]): string[] {
  const pointsAgainst = tally(games);
  const ids = standings.map(({ id }) => id);
  const isSmall = ids.length <= MOST_WITH_POINTS;
  const cell = (id: string, other: string): string => {
    const [own, theirs = 0] = [pointsAgainst(id, other), pointsAgainst(other, id)];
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

/** What a faulty program printed, for one cell of a table. */
export function onOneLine(answer: string): string {
  return plainText(answer.replaceAll("\n", " | ").replaceAll("\t", " "));
}

function faultIn(game: GameRecord): string {
  const [{ fault }, winner] = [game, winnerOf(game)];
  if (!fault || !winner) return "";
  const answer = fault.answer === undefined ? "" : ` "${onOneLine(fault.answer)}"`;
  return `${nameOf(game, opposite(winner))}: ${plainText(fault.kind)}${answer}`;
}

function tally(games: readonly GameRecord[]): PointsAgainst {
  const points = new Map<string, number>();
  for (const game of games) {
    for (const symbol of SYMBOLS) {
      const pair = `${game.players[symbol].id} ${game.players[opposite(symbol)].id}`;
      points.set(pair, (points.get(pair) ?? 0) + POINTS[resultFor(game, symbol)]);
    }
  }
  return (playerId, opponentId) => points.get(`${playerId} ${opponentId}`);
}

function inGroups(ids: readonly string[], size: number): string[][] {
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, index) =>
    ids.slice(index * size, (index + 1) * size),
  );
}

/** Pads each column to its widest cell, as a terminal shows it. */
function aligned(rows: readonly string[][], rightAligned: readonly number[]): string[] {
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

// A tournament's standings, and its winners.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { countsIn, entrantNoteOf, pointCountOf, pointsOf } from "../../text/tournament.js";
import { entrantCountOf } from "../../view-models/standings.js";
import { glyphsFor } from "./glyphs.js";
import {
  centreEach,
  clickable,
  clip,
  type Display,
  fit,
  paragraphs,
  type Row,
  restyled,
  SELECTED,
  type Style,
  scrollTo,
  span,
} from "./layout.js";

/** A column to the right of the names. */
interface Column {
  readonly heading: string;
  readonly styles: Style[];
  readonly width: number;
  text(standing: Standing): string;
}

const LEAST_NAME_WIDTH = 12;
const NOTE_STYLES: Record<string, Style[]> = { faults: ["bad"], unplayed: ["dim"], tiebreak: ["dim"] };

/** The standings, scrolled to the selected entrant. The viewer's own row stays in sight, at the top or the bottom. */
export function standingsTable(
  tournament: TournamentSnapshot,
  { ownId, selected }: { readonly ownId: string; readonly selected?: string },
  display: Display,
  width: number,
  height: number,
): Row[] {
  const { standings, state } = tournament;
  const glyphs = glyphsFor(display);
  const playing = new Set(tournament.playing.flatMap(({ X, O }) => [X, O]));
  const rankWidth = String(standings.length).length;
  const columns = columnsFor(tournament, display, width - rankWidth - 3 - LEAST_NAME_WIDTH);
  const nameWidth = width - rankWidth - 3 - widthOfAll(columns);

  const rowAt = (index: number): Row => {
    const standing = standings[index];
    if (!standing) return [];
    const { id, name, rank, withdrawn } = standing;
    const word = withdrawn ? "out" : id === ownId ? "you" : entrantNoteOf(standing);
    const note = word && ` (${word})`;
    const dot = span(playing.has(id) ? (display.unicode ? "•" : "*") : " ", "good");
    const row = [
      id === selected ? span(glyphs.pointer) : dot,
      span(` ${String(state === "open" ? index + 1 : rank).padStart(rankWidth)} `, "dim"),
      ...fit([span(name), span(note, "dim")], nameWidth),
      ...columns.map((column) => span(column.text(standing).padStart(column.width), ...column.styles)),
    ];
    const styles: Style[] = id === ownId ? ["good", "bold"] : withdrawn ? ["dim"] : [];
    return clickable(restyled(row, id === selected ? SELECTED : styles), { item: index });
  };

  const space = standings.length < height ? height - 1 : height - 2;
  const indexOf = (wanted?: string): number => standings.findIndex(({ id }) => id === wanted);
  const first = scrollTo(indexOf(selected), standings.length, space);
  const shown = Array.from({ length: Math.min(space, standings.length) }, (_, y) => first + y);
  const own = indexOf(ownId);
  if (own >= 0 && !shown.includes(own)) shown[own < first ? 0 : space - 1] = own;
  const hidden = standings.length - shown.length;
  const arrows = (first > 0 ? glyphs.above : "") + (first + space < standings.length ? glyphs.below : "");
  const margin = " ".repeat(rankWidth + 3);
  const count = fit([span(margin + entrantCountOf(tournament), "dim")], margin.length + nameWidth);
  return [
    [...count, ...columns.map((column) => span(column.heading.padStart(column.width), "dim"))],
    ...shown.map(rowAt),
    ...(hidden > 0 ? [[span(`${margin}${arrows} ${hidden} more`, "dim")]] : []),
  ];
}

/** The columns that fit. Wins, draws and losses go together. */
function columnsFor({ standings, state }: TournamentSnapshot, display: Display, space: number): Column[] {
  if (state === "open") return [];
  const column = (heading: string, text: Column["text"], ...styles: Style[]): Column => {
    const width = 1 + Math.max(2, heading.length, ...standings.map((each) => text(each).length));
    return { heading, styles, width, text };
  };
  const half = display.unicode ? " " : "  ";
  const points = (each: Standing): string =>
    pointsOf(each, !display.unicode) + (Number.isInteger(each.points) ? half : "");
  const total = column("Pts", points, "bold");
  const counts = countsIn(standings).map(([key, short, full]) => {
    const heading = key === "faults" && space >= 28 ? full : short;
    return column(heading, (each) => String(each[key]), ...(NOTE_STYLES[key] ?? []));
  });
  const choices = [counts, counts.slice(0, -1)].map((columns) => [total, ...columns]);
  // What is left without the results and the tie-break is faults and unplayed points.
  return choices.find((columns) => widthOfAll(columns) <= space) ?? [total, ...counts.slice(3, -1)];
}

function widthOfAll(columns: readonly Column[]): number {
  return columns.reduce((sum, { width }) => sum + width, 0);
}

const PLACES = ["1st", "2nd", "3rd"];

/** The first three, one under another. */
export function podium(standings: readonly Standing[], display: Display, width: number, height: number): Row[] {
  const places = standings.slice(0, PLACES.length).map((standing): Row[] => {
    const colour: Style[] = standing.rank === 1 ? ["warn", "bold"] : ["bold"];
    return [
      [span(`    ${PLACES[standing.rank - 1] ?? ""}    `, ...colour, "inverse")],
      clip([span(standing.name, ...colour), span(`  ${pointCountOf(standing, !display.unicode)}`, "dim")], width),
    ];
  });
  return [[], ...centreEach(paragraphs(places, [], height - 1), width)];
}

import { glyphsFor } from "./glyphs.js";
import { centre, clickable, type Display, fit, type Line, type Style, scrollTo, span } from "./layout.js";

/** A list to choose from. A column of width 0 is left out. */
export interface ListTable {
  readonly headings: readonly string[];
  readonly widths: readonly number[];
  readonly rows: readonly { readonly cells: readonly string[]; readonly isDim?: boolean }[];
  readonly selected: number;
}

/** The list under its headings, scrolled to the selected row. */
export function tableView(
  { headings, widths, rows, selected }: ListTable,
  display: Display,
  width: number,
  height: number,
): Line[] {
  const columns = (texts: readonly string[], ...styles: Style[]): Line =>
    texts.flatMap((text, column) => {
      const size = [2, ...widths][column] ?? 0;
      return size === 0 ? [] : [...fit([span(text)], size - 1), span(" ")].map((each) => ({ ...each, styles }));
    });
  const lines = rows.map(({ cells, isDim }, row) => {
    const styles: Style[] = row === selected ? ["good", "bold", "inverse"] : isDim ? ["dim"] : [];
    return clickable(columns([row === selected ? glyphsFor(display).pointer : "", ...cells], ...styles), { row });
  });
  const first = scrollTo(selected, lines.length, height - 2);
  const table = [[], columns(["", ...headings], "dim"), ...lines.slice(first, first + height - 2)];
  return centre([...table, ...Array(height - table.length).fill([])], width);
}

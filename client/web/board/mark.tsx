import type { Move, PlayerSymbol } from "@tictactoe/shared/rules";
import type { JSX } from "preact";

interface MarkProps {
  readonly symbol: PlayerSymbol;
  readonly cell: Move;
  /** A stone is heavier, to be read where cells are small: X is a disc with a cross cut in it, and O a thick ring. */
  readonly isStone?: boolean;
  /** `new` draws itself, `dimmed` stands back, `covered` lies under a bigger mark, and `ghost` is not played yet. */
  readonly look?: string;
}

/** An X or an O, in an SVG whose cells are one unit wide. */
export function Mark({ symbol, cell, isStone, look = "" }: MarkProps): JSX.Element {
  const arm = isStone ? 0.13 : 0.24;
  return (
    <g
      class={`board-mark board-${symbol} ${isStone ? "stone" : ""} ${look}`}
      transform={`translate(${cell.col + 0.5} ${cell.row + 0.5})`}
    >
      {symbol === "O" ? (
        <circle r={isStone ? 0.31 : 0.26} pathLength={1} transform="rotate(-90)" />
      ) : (
        <>
          {isStone && <circle r={0.41} />}
          <path d={`M${-arm} ${-arm}L${arm} ${arm}`} pathLength={1} />
          <path d={`M${arm} ${-arm}L${-arm} ${arm}`} pathLength={1} />
        </>
      )}
    </g>
  );
}

import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, type Size, smallBoardOf, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { smallBoardState } from "../../game/ultimate.js";
import { Mark } from "./mark.js";
import { boardSize, isBig, range } from "./size.js";
import { BoardWinners, SmallBoards } from "./small-boards.js";

/** A position, and the cells to point out in it. */
export interface PictureProps {
  readonly game: GameSnapshot;
  /** A good move: a hint, or what should have been played. */
  readonly hint?: Move;
  /** Cells where the opponent threatens to play. */
  readonly threats?: readonly Move[];
}

interface Aim {
  /** A legal move that is not played yet, shown faintly. */
  readonly aim?: Move;
  /** Whether to draw a crosshair through `aim`. */
  readonly hasCrosshair?: boolean;
}

/** A position as SVG, with one unit to a cell. It is hidden from screen readers, so its parent must describe it. */
export function Picture({ game, hint, threats = [], aim, hasCrosshair }: PictureProps & Aim): JSX.Element {
  const size = boardSize(game);
  const settled = useSettledMoves(game);
  const isStone = isBig(size) && !game.boards;
  const [moves, line] = [game.moves.map(toMove), game.line?.map(toMove) ?? []];
  const last = moves.at(-1);
  const lastColour = `board-${symbolAtPly(moves.length + 1)}`;
  const lookOf = (move: Move): string => {
    const small = smallBoardState(game, smallBoardOf(move));
    if (small === "X" || small === "O") return "covered";
    return small === "-" || (line.length > 0 && !line.some((cell) => isSameCell(cell, move))) ? "dimmed" : "";
  };

  return (
    <svg class="board-picture" viewBox={`0 0 ${size.cols} ${size.rows}`} aria-hidden="true">
      {game.boards ? <SmallBoards game={game} aim={aim} /> : <Lines size={size} />}
      {aim && hasCrosshair && (
        <path class="board-crosshair" d={`M0 ${aim.row + 0.5}H${size.cols}M${aim.col + 0.5} 0V${size.rows}`} />
      )}
      {last && line.length === 0 && <LastMove cell={last} isBoxed={isBig(size)} colour={lastColour} />}
      {moves.map((move, ply) => (
        <Mark
          key={`${game.id} ${move.row} ${move.col}`}
          symbol={symbolAtPly(ply)}
          cell={move}
          isStone={isStone}
          look={`${ply >= settled ? "new" : ""} ${lookOf(move)}`}
        />
      ))}
      {game.boards && <BoardWinners game={game} settled={settled} />}
      {threats
        .filter((cell) => !hint || !isSameCell(cell, hint))
        .map((cell) => (
          <Pointer key={`${cell.row} ${cell.col}`} cell={cell} kind="threat" />
        ))}
      {hint && <Pointer cell={hint} kind="hint" />}
      {aim && game.turn && <Mark symbol={game.turn} cell={aim} isStone={isStone} look="ghost" />}
      <Strike line={line} scale={game.boards ? 3 : 1} look={moves.length > settled ? "new" : ""} />
    </svg>
  );
}

/** How many of a game's moves were there when it was first shown, and have stayed. Only later ones are animated. */
function useSettledMoves({ id, moves: { length } }: GameSnapshot): number {
  const settled = useRef({ id, length });
  if (settled.current.id !== id || settled.current.length > length) settled.current = { id, length };
  return settled.current.length;
}

function Lines({ size: { rows, cols } }: { size: Size }): JSX.Element {
  const across = range(rows - 1).map((row) => `M0 ${row + 1}H${cols}`);
  const down = range(cols - 1).map((col) => `M${col + 1} 0V${rows}`);
  const hasFrame = isBig({ rows, cols });
  return (
    <>
      {hasFrame && <rect class="board-small" width={cols} height={rows} rx={0.16} />}
      <path class={`board-lines ${hasFrame ? "" : "bold"}`} d={[...across, ...down].join("")} />
    </>
  );
}

function LastMove({ cell, isBoxed, colour }: { cell: Move; isBoxed: boolean; colour: string }): JSX.Element {
  return isBoxed ? (
    <rect class="board-last-box" x={cell.col + 0.03} y={cell.row + 0.03} width={0.94} height={0.94} rx={0.16} />
  ) : (
    <path class={`board-last ${colour}`} d={`M${cell.col + 0.4} ${cell.row + 0.9}h.2`} />
  );
}

/** A hint is a star and a threat a warning triangle, so that neither depends on its colour. */
const POINTER_SHAPES = {
  hint: "M.5 .24Q.54 .46 .76 .5Q.54 .54 .5 .76Q.46 .54 .24 .5Q.46 .46 .5 .24z",
  threat: "M.5 .26L.75 .71H.25zM.478 .42v.15h.044v-.15zM.478 .61v.045h.044v-.045z",
};

function Pointer({ cell, kind }: { cell: Move; kind: keyof typeof POINTER_SHAPES }): JSX.Element {
  return (
    <g class={`board-pointer ${kind}`} transform={`translate(${cell.col} ${cell.row})`}>
      <rect x={0.08} y={0.08} width={0.84} height={0.84} rx={0.12} />
      <path d={POINTER_SHAPES[kind]} />
    </g>
  );
}

/** The stroke through a winning line, which runs a little past the centres of its ends. */
function Strike({ line, scale, look }: { line: Move[]; scale: number; look: string }): JSX.Element | null {
  const cells = line.toSorted((a, b) => a.row - b.row || a.col - b.col);
  const [from, to] = [cells[0], cells.at(-1)];
  if (!from || !to) return null;
  const [dx, dy] = [Math.sign(to.col - from.col) * 0.38 * scale, Math.sign(to.row - from.row) * 0.38 * scale];
  const path = `M${from.col + 0.5 - dx} ${from.row + 0.5 - dy}L${to.col + 0.5 + dx} ${to.row + 0.5 + dy}`;
  return <path class={`board-strike ${look}`} d={path} pathLength={1} />;
}

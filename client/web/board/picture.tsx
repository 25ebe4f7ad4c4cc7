// A position, drawn in SVG.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  isSameCell,
  type Move,
  type PlayerSymbol,
  type Size,
  SYMBOLS,
  smallBoardOf,
  symbolAtPly,
  toMove,
} from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { levelNameOf, nameOf } from "../../text/room.js";
import { type SmallBoardLook, smallBoardLooks, smallBoardState } from "../../view-models/game.js";

/** A position, and the cells to point out in it. */
export interface PictureProps {
  readonly game: GameSnapshot;
  /** A good move: a hint, or what should have been played. */
  readonly better?: Move;
  /** Cells where the opponent threatens to play. */
  readonly threats?: readonly Move[];
  /** A legal move that is not played yet, shown faintly, and perhaps with a crosshair. */
  readonly aim?: Move;
  readonly hasCrosshair?: boolean;
}

/** A position as SVG, with one unit to a cell. It is hidden from screen readers, so its parent must describe it. */
export function Picture({ game, better, threats = [], aim, hasCrosshair }: PictureProps): JSX.Element {
  const size = boardSize(game);
  const settled = useSettledMoves(game);
  const isStone = isBig(size) && !game.boards;
  const [moves, line] = [game.moves.map(toMove), game.line?.map(toMove) ?? []];
  const boards = game.boards ? smallBoardLooks(game, aim).flat() : [];
  const changed = moves.slice(settled).map(smallBoardOf);
  const last = line.length === 0 && moves.at(-1);
  const lookOf = (move: Move): string => {
    const small = smallBoardState(game, smallBoardOf(move));
    if (small === "X" || small === "O") return "covered";
    return small === "-" || (line.length > 0 && !line.some((cell) => isSameCell(cell, move))) ? "dimmed" : "";
  };

  return (
    <svg class="board-picture" viewBox={`0 0 ${size.cols} ${size.rows}`} aria-hidden="true">
      {isStone && <rect class="board-small" width={size.cols} height={size.rows} rx={0.16} />}
      {!game.boards && <path class={`board-lines ${isStone ? "" : "bold"}`} d={linesOf(size)} />}
      {boards.map(smallBoard)}
      {aim && hasCrosshair && (
        <path class="board-crosshair" d={`M0 ${aim.row + 0.5}H${size.cols}M${aim.col + 0.5} 0V${size.rows}`} />
      )}
      {last && <LastMove cell={last} isBoxed={isBig(size)} symbol={symbolAtPly(moves.length - 1)} />}
      {moves.map((move, ply) => (
        <Mark
          key={`${game.id} ${move.row} ${move.col}`}
          symbol={symbolAtPly(ply)}
          cell={move}
          isStone={isStone}
          look={`${ply >= settled ? "new" : ""} ${lookOf(move)}`}
        />
      ))}
      <g transform="scale(3)">{boards.map((board) => winnerMark(board, changed))}</g>
      {threats
        .filter((cell) => !better || !isSameCell(cell, better))
        .map((cell) => (
          <Pointer key={`${cell.row} ${cell.col}`} cell={cell} kind="threat" />
        ))}
      {better && <Pointer cell={better} kind="hint" />}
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

function linesOf({ rows, cols }: Size): string {
  const across = range(rows - 1).map((row) => `M0 ${row + 1}H${cols}`);
  const down = range(cols - 1).map((col) => `M${col + 1} 0V${rows}`);
  return [...across, ...down].join("");
}

function LastMove({ cell, isBoxed, symbol }: { cell: Move; isBoxed: boolean; symbol: PlayerSymbol }): JSX.Element {
  return isBoxed ? (
    <rect class="board-last-box" x={cell.col + 0.03} y={cell.row + 0.03} width={0.94} height={0.94} rx={0.16} />
  ) : (
    <path class={`board-last board-${symbol}`} d={`M${cell.col + 0.4} ${cell.row + 0.9}h.2`} />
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

/** One of the nine boards, under the marks. It is lit if it may be played, and dashed if an aimed move leads to it. */
function smallBoard({ place, result, isPlayable, next }: SmallBoardLook): JSX.Element {
  const look = isPlayable ? "lit" : result === "X" || result === "O" ? `won board-${result}` : (result ?? "");
  return (
    <g transform={`translate(${place.col * 3} ${place.row * 3})`}>
      <rect class={`board-small ${look}`} x={0.06} y={0.06} width={2.88} height={2.88} rx={0.16} />
      <path class="board-lines" d="M1 .25v2.5M2 .25v2.5M.25 1h2.5M.25 2h2.5" />
      {next && <rect class="board-next" x={0.06} y={0.06} width={2.88} height={2.88} rx={0.16} />}
    </g>
  );
}

/** The mark over a board that is won. It draws itself if that board is among those that new moves have `changed`. */
function winnerMark({ place, result, isDimmed }: SmallBoardLook, changed: Move[]): JSX.Element | null {
  const look = `${changed.some((each) => isSameCell(each, place)) ? "new" : ""} ${isDimmed ? "dimmed" : ""}`;
  return result && result !== "drawn" ? <Mark symbol={result} cell={place} look={look} /> : null;
}

/** The longest side whose cells still fit a thumb on a 360 px phone. */
const LONGEST_SMALL_SIDE = 7;

export function boardSize({ board }: GameSnapshot): Size {
  return { rows: board.length, cols: board[0]?.length ?? 0 };
}

/** Whether a board's cells are small, as in Ultimate. */
export function isBig({ rows, cols }: Size): boolean {
  return Math.max(rows, cols) > LONGEST_SMALL_SIDE;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A square, labelled image of a position, as wide as its container: for lobbies and lists. */
export function MiniBoard({ game, label }: { game: GameSnapshot; label: string }): JSX.Element {
  return (
    <span class="board-mini" role="img" aria-label={label}>
      <Picture game={game} />
    </span>
  );
}

/** Who has X and who has O, one a line, to stand beside a board. */
export function PlayerNames({ of }: { readonly of: Pick<RoomSnapshot, "players"> }): JSX.Element {
  return (
    <span class="board-players">
      {SYMBOLS.map((symbol) => (
        <span key={symbol}>
          <b class={`mono board-${symbol}`}>{symbol}</b> <bdi>{nameOf(of, symbol)}</bdi>{" "}
          <small class="dim">{levelNameOf(of.players[symbol]?.level ?? "")}</small>
        </span>
      ))}
    </span>
  );
}

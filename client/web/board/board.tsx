import {
  columnLabel,
  describeSmallBoard,
  formatMove,
  isSameCell,
  type Move,
  type Size,
  smallBoardOf,
} from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { lineNameOf, whyNotAllowed } from "../../text/position.js";
import { centreOf, smallBoardState } from "../../view-models/game.js";
import { boardSize, isBig, Picture, type PictureProps, range } from "./picture.js";

interface BoardProps extends Pick<PictureProps, "game" | "better" | "threats"> {
  /** Given only while the viewer may move. It is called with a free cell, which in Ultimate is in a lit board. */
  readonly onPlay?: (move: Move) => void;
}

/**
 * A view of the position that it is given, of any size or in Ultimate. It never changes the position itself.
 *
 *     <Board game={room.game} better={hint} onPlay={isOwnTurn ? play : undefined} />
 *
 * Keep it mounted between turns, so that it keeps the focus and can tell which marks are new.
 * It fills its container's width, unless that would make it taller than the CSS variable `--board-height`.
 */
export function Board(props: BoardProps): JSX.Element {
  const { game, onPlay } = props;
  const size = boardSize(game);
  const grid = useRef<HTMLTableElement>(null);
  const isTouch = useRef(false);
  const [focused, setFocused] = useState<Move>();
  const [pointed, setPointed] = useState<Move>();
  const [tapped, setTapped] = useState<{ cell: Move; position: string }>();

  const position = `${game.id} ${game.moves.length}`;
  const canPlay = (cell: Move): boolean => onPlay !== undefined && game.turn !== null && !whyNotAllowed(game, cell);
  const pending = tapped?.position === position && canPlay(tapped.cell) ? tapped.cell : undefined;
  const aim = pending ?? (pointed && canPlay(pointed) ? pointed : undefined);
  const tabStop = focused && focused.row < size.rows && focused.col < size.cols ? focused : centreOf(size);

  const onClick = (cell: Move, event: MouseEvent): void => {
    // A click that comes from a key has a `detail` of 0.
    const needsTwoTaps = isTouch.current && event.detail > 0 && isBig(size);
    const isFirstTap = needsTwoTaps && !(pending && isSameCell(pending, cell));
    setTapped(isFirstTap ? { cell, position } : undefined);
    if (!isFirstTap && canPlay(cell)) onPlay?.(cell);
  };
  const onKeyDown = (cell: Move, event: KeyboardEvent): void => {
    const next = cellAfterKey(event.key, cell, size);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    grid.current?.rows[next.row]?.cells[next.col]?.querySelector("button")?.focus();
    setTapped(undefined);
    setPointed(next);
  };
  const button = (cell: Move): JSX.Element => (
    <button
      type="button"
      aria-label={cellLabel(props, cell)}
      aria-disabled={!canPlay(cell)}
      tabIndex={isSameCell(cell, tabStop) ? 0 : -1}
      onFocus={() => setFocused(cell)}
      onBlur={() => setPointed(undefined)}
      onPointerDown={({ pointerType }) => {
        isTouch.current = pointerType === "touch";
      }}
      onPointerEnter={({ pointerType }) => setPointed(pointerType === "touch" ? undefined : cell)}
      onPointerLeave={() => setPointed(undefined)}
      onClick={(event) => onClick(cell, event)}
      onKeyDown={(event) => onKeyDown(cell, event)}
    />
  );

  return (
    <div
      class={`board ${isBig(size) ? "big" : ""} ${onPlay ? "playable" : ""}`}
      style={{ "--rows": String(size.rows), "--cols": String(size.cols) }}
    >
      <Labels side="columns" texts={range(size.cols).map(columnLabel)} lit={aim?.col} />
      <Labels side="rows" texts={range(size.rows).map((row) => String(row + 1))} lit={aim?.row} />
      <div class="board-area">
        <Picture game={game} better={props.better} threats={props.threats} aim={aim} hasCrosshair={!!pending} />
        {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is a table with this role. */}
        <table role="grid" aria-label="Board" ref={grid}>
          <tbody>
            {range(size.rows).map((row) => (
              <tr key={row}>
                {range(size.cols).map((col) => (
                  <td key={col}>{button({ row, col })}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="board-prompt" aria-live="polite">
        {pending && `Tap ${formatMove(pending)} again to play it.`}
      </p>
    </div>
  );
}

function Labels({ side, texts, lit }: { side: string; texts: string[]; lit?: number }): JSX.Element {
  return (
    <div class={`board-labels ${side}`} aria-hidden="true" translate={false}>
      {texts.map((text, index) => (
        <span key={text} class={index === lit ? "lit" : undefined}>
          {text}
        </span>
      ))}
    </div>
  );
}

const SMALL_BOARD_STATES: Record<string, string> = { X: " won by X", O: " won by O", "-": " drawn" };

/** A cell's accessible name: its coordinate, and then all that the picture shows of it, such as `b2, X, last move`. */
function cellLabel({ game, better, threats = [] }: PictureProps, cell: Move): string {
  const content = game.board[cell.row]?.[cell.col];
  const isHere = (other?: readonly number[]): boolean => other?.[0] === cell.row && other[1] === cell.col;
  const small = smallBoardOf(cell);
  return [
    formatMove(cell),
    content === "." ? "empty" : content,
    game.boards && `${describeSmallBoard(small)} board${SMALL_BOARD_STATES[smallBoardState(game, small)] ?? ""}`,
    isHere(game.moves.at(-1)) && "last move",
    !game.boards && game.line?.some(isHere) && lineNameOf(game).toLowerCase(),
    better && isSameCell(better, cell) && "best move",
    threats.some((threat) => isSameCell(threat, cell)) && "danger",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The cell that a key moves the focus to; `undefined` if the key is not one of the board's. */
function cellAfterKey(key: string, { row, col }: Move, { rows, cols }: Size): Move | undefined {
  const cells: Record<string, Move> = {
    ArrowLeft: { row, col: Math.max(0, col - 1) },
    ArrowRight: { row, col: Math.min(cols - 1, col + 1) },
    ArrowUp: { row: Math.max(0, row - 1), col },
    ArrowDown: { row: Math.min(rows - 1, row + 1), col },
    Home: { row, col: 0 },
    End: { row, col: cols - 1 },
    PageUp: { row: 0, col },
    PageDown: { row: rows - 1, col },
  };
  return cells[key];
}

import { formatMove, type Move, symbolAtPly } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A move of the game, or of a punishment. */
export interface ListedMove {
  readonly ply: number;
  readonly move: Move;
  /** Such as `blunder`. */
  readonly flag?: string;
}

interface MoveListProps {
  readonly moves: readonly ListedMove[];
  /** The index of the move on the board; -1 at the start. */
  readonly current: number;
  readonly onPick: (index: number) => void;
}

/** Moves as buttons, with one tab stop. The current one stays in view, and takes the focus if the list has it. */
export function MoveList({ moves, current, onPick }: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const tabStop = Math.max(0, current);
  useLayoutEffect(() => {
    const box = list.current;
    const button = box?.querySelectorAll("button")[tabStop];
    if (!box || !button) return;
    if (box.contains(document.activeElement)) button.focus({ preventScroll: true });
    // `scrollIntoView` would scroll the page too, and take the board out of sight.
    const { offsetTop, offsetHeight } = button;
    box.scrollTop = Math.min(
      offsetTop - offsetHeight,
      Math.max(box.scrollTop, offsetTop + 2 * offsetHeight - box.clientHeight),
    );
  }, [tabStop]);

  return (
    <ol class="replay-moves mono" aria-label="Moves" ref={list}>
      {moves.map(({ ply, move, flag }, index) => (
        <li key={index} class={`by-${symbolAtPly(ply)}`}>
          <button
            type="button"
            aria-current={index === current ? "step" : undefined}
            tabIndex={index === tabStop ? 0 : -1}
            onClick={() => onPick(index)}
          >
            <span class="dim">{ply + 1}</span> <span class="unseen">{symbolAtPly(ply)}</span>{" "}
            <b class={`board-${symbolAtPly(ply)}`}>{formatMove(move)}</b> {flag && <small class="warn">{flag}</small>}
          </button>
        </li>
      ))}
    </ol>
  );
}

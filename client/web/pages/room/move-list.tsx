import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { formatMove, symbolAtPly } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { NO_MOVES } from "../../../text/labels.js";

/** A game's moves, scrolled to the latest. */
export function MoveList({ game: { moves, turn } }: { readonly game: GameSnapshot }): JSX.Element | null {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [moves.length]);
  if (moves.length === 0) return turn && <p class="dim">{NO_MOVES}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard.
    <ol ref={list} class="move-list" aria-label="Moves" tabIndex={0}>
      {moves.map(([row, col], ply) => (
        <li key={ply} class={symbolAtPly(ply).toLowerCase()}>
          {formatMove({ row, col })}
        </li>
      ))}
    </ol>
  );
}

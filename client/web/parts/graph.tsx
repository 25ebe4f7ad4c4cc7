import type { JSX } from "preact";
import { isProved, type Review, turningPoint } from "../../view-models/review.js";

interface GraphProps {
  readonly review: Review;
  /** The number of the move on the board. */
  readonly shown: number;
  onPick(number: number): void;
}

/** A bar for each move, up if X is ahead after it and down if O is. A keyboard has the list of moves instead. */
export function Graph({ review, shown, onPick }: GraphProps): JSX.Element {
  const decided = turningPoint(review);
  return (
    <figure class="graph mono">
      <b class="board-X">X</b>
      <div role="img" aria-label="Who was ahead after each move">
        {review.verdicts.map((verdict, ply) => {
          const { chance } = verdict;
          const side = chance === 0.5 ? "dim" : chance > 0.5 ? "board-X" : "board-O";
          const place = { top: `${100 * Math.min(0.48, 1 - chance)}%`, bottom: `${100 * Math.min(0.48, chance)}%` };
          return (
            <span
              key={ply}
              class={`${side} ${ply + 1 === shown ? "shown" : ""} ${ply + 1 === decided ? "decided" : ""}`}
              onPointerUp={() => onPick(ply + 1)}
            >
              <i class={isProved(verdict) ? "proved" : undefined} style={place} />
            </span>
          );
        })}
      </div>
      <b class="board-O">O</b>
      <figcaption class="dim">
        <i class="proved" /> proved <i /> estimate {decided && "▲ turning point"}
      </figcaption>
    </figure>
  );
}

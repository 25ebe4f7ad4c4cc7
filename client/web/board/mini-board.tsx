import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { Picture } from "./picture.js";

/** A square, labelled image of a position, as wide as its container: for lobbies and lists. */
export function MiniBoard({ game, label }: { game: GameSnapshot; label: string }): JSX.Element {
  return (
    <span class="board-mini" role="img" aria-label={label}>
      <Picture game={game} />
    </span>
  );
}

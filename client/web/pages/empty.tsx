import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { GameState } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { Picture } from "../board/picture.js";

const ILLUSTRATION: GameSnapshot = {
  id: "",
  board: ["..O", ".X.", "..."],
  moves: [
    [1, 1],
    [0, 2],
  ],
  state: GameState.PLAYING,
  turn: "X",
};

/** Stands in place of a list that has no games, and offers to start one. */
export function Empty({ title, children }: { readonly title: string; readonly children: string }): JSX.Element {
  return (
    <section class="empty card">
      <span class="board-mini">
        <Picture game={ILLUSTRATION} />
      </span>
      <h2>{title}</h2>
      <p class="dim">{children}</p>
      <a class="button primary" href="#/">
        Start a game
      </a>
    </section>
  );
}

// The parts of a picture that only Ultimate has.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, SYMBOLS, smallBoardOf, THREE, toMove } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { smallBoardState, winningBoards } from "../../game/ultimate.js";
import { isPlayable, positionAfter, positionOf } from "../../game/ultimate-position.js";
import { Mark } from "./mark.js";

const SMALL_BOARDS = THREE.flatMap((row) => THREE.map((col) => ({ row, col })));

/** The nine boards, under the marks. Those that may be played are lit, and those that `aim` leads to are dashed. */
export function SmallBoards({ game, aim }: { game: GameSnapshot; aim?: Move }): JSX.Element {
  const next = aim && positionAfter(game, aim);
  return (
    <>
      {SMALL_BOARDS.map((small, index) => {
        const state = smallBoardState(game, small);
        const isLit = game.turn && isPlayable(positionOf(game), small);
        const look = isLit ? "lit" : state === "-" ? "drawn" : state === "." ? "" : `won board-${state}`;
        return (
          <g key={index} transform={`translate(${small.col * 3} ${small.row * 3})`}>
            <rect class={`board-small ${look}`} x={0.06} y={0.06} width={2.88} height={2.88} rx={0.16} />
            <path class="board-lines" d="M1 .25v2.5M2 .25v2.5M.25 1h2.5M.25 2h2.5" />
            {next && isPlayable(next, small) && (
              <rect class="board-next" x={0.06} y={0.06} width={2.88} height={2.88} rx={0.16} />
            )}
          </g>
        );
      })}
    </>
  );
}

/** A big mark over each board that is won. It draws itself if a move after the first `settled` won it. */
export function BoardWinners({ game, settled }: { game: GameSnapshot; settled: number }): JSX.Element {
  const winning = winningBoards(game);
  const changed = game.moves.slice(settled).map((cell) => smallBoardOf(toMove(cell)));
  return (
    <g class="board-winners" transform="scale(3)">
      {SMALL_BOARDS.map((small, index) => {
        const symbol = SYMBOLS.find((each) => each === smallBoardState(game, small));
        const isIn = (boards: Move[]): boolean => boards.some((each) => isSameCell(each, small));
        const look = `${isIn(changed) ? "new" : ""} ${winning.length > 0 && !isIn(winning) ? "dimmed" : ""}`;
        return symbol && <Mark key={index} symbol={symbol} cell={small} look={look} />;
      })}
    </g>
  );
}

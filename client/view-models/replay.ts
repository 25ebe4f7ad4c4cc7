// A replay's view model.

import type { GameSnapshot, Verdict } from "@tictactoe/shared/protocol";
import { type Move, toMove } from "@tictactoe/shared/rules";
import { gameAt } from "./game.js";
import { type Action, actionsIn, Model } from "./model.js";
import {
  dangersOf,
  gameAfter,
  type JudgedMove,
  judgedMoves,
  mistakesIn,
  movesToKeep,
  playOn,
  punishmentOf,
  type Review,
  turningPoint,
  winGivenUp,
} from "./review.js";

/** One step of a replay: of the real game, or of the moves that would punish one of its moves. */
export interface ReplayState {
  readonly review: Review;
  /** How many of the game's moves are on the board. */
  readonly shown: number;
  /** The last of those, with its verdict. */
  readonly judged: JudgedMove | undefined;
  /** How many moves of its punishment follow it. While any do, the real game is set aside. */
  readonly punished: number;
  /** The board, with what should have been played and the cells that the verdict warns of. */
  readonly picture: { readonly game: GameSnapshot; readonly better?: Move; readonly threats?: readonly Move[] };
  /** The moves that are being stepped through, and how many of them have been played. */
  readonly moves: readonly { ply: number; move: Move; verdict?: Verdict }[];
  readonly step: number;
}

/** A finished game, one move at a time. It opens where the game was decided, or else at the start. */
export class ReplayModel extends Model<ReplayState> {
  readonly #playerId: string;
  #hasStepped = false;

  constructor(review: Review, playerId: string) {
    super(stateAt(review, openingOf(review)));
    this.#playerId = playerId;
  }

  get actions(): Action[] {
    const { review, shown, judged, punished, picture } = this.state;
    if (punished) {
      const run = (): void => this.stepTo(0);
      return [{ id: "why", label: "Back to the game", keys: ["escape"], isPrimary: true, run }];
    }
    const mistakes = mistakesIn(review);
    const mistake = mistakes.find((number) => number > shown) ?? mistakes[0];
    const kept = movesToKeep(review, shown, this.#playerId);
    const goesBack = kept < shown - 1;
    return actionsIn([
      judged?.verdict.refutation && {
        id: "why",
        label: "Show why",
        shortLabels: ["show why", "why"],
        keys: ["w"],
        isPrimary: true,
        run: () => this.update(stateAt(review, shown, 1)),
      },
      {
        id: "mistake",
        label: "Next mistake",
        shortLabels: ["mistake"],
        keys: ["m"],
        words: ["m"],
        help: "mistake",
        ...(mistake
          ? { isDisabled: mistake === shown, run: () => this.stepTo(mistake) }
          : { isHidden: true, refusal: "No mistake was found." }),
      },
      {
        id: "play-on",
        label: goesBack ? `Play on from move ${kept + 1}` : picture.better && kept < shown ? "Try again" : "Play on",
        shortLabels: goesBack ? [`play on from move ${kept + 1}`, `from move ${kept + 1}`] : undefined,
        keys: ["p"],
        words: ["p"],
        help: `play on from ${goesBack ? `move ${kept + 1}` : "here"}`,
        leadsTo: { type: "game", options: playOn(review, kept, this.#playerId) },
      },
    ]);
  }

  /** Goes to the nearest step that there is. Stepping back from the first of a punishment returns to the real game. */
  stepTo(wanted: number): void {
    const { review, shown, punished, moves } = this.state;
    const step = Math.max(0, Math.min(moves.length, wanted));
    this.#hasStepped = true;
    this.update(punished ? stateAt(review, shown, step) : stateAt(review, step));
  }

  /** Takes the verdicts of a game that was opened without them. The move that the viewer has chosen stays. */
  setReview(review: Review): void {
    this.update(stateAt(review, this.#hasStepped ? this.state.shown : openingOf(review)));
  }
}

function openingOf(review: Review): number {
  return review.game.fault || winGivenUp(review) ? review.game.moves.length : (turningPoint(review) ?? 0);
}

function stateAt(review: Review, shown: number, punished = 0): ReplayState {
  const { game } = review;
  const all = judgedMoves(review);
  const judged = all[shown - 1];
  const common = { review, shown, judged, punished };
  if (judged && punished) {
    const moves = punishmentOf(judged).map((move, index) => ({ ply: shown + index, move }));
    return { ...common, picture: { game: gameAfter(judged, punished) }, moves, step: punished };
  }
  const better = judged?.verdict.better && toMove(judged.verdict.better);
  const picture = { game: gameAt(game, shown), better, threats: judged && dangersOf(judged) };
  const moves = game.moves.map((cell, ply) => ({ ply, move: toMove(cell), verdict: all[ply]?.verdict }));
  return { ...common, picture, moves, step: shown };
}

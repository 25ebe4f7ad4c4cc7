// What a replay shows at one step: of the real game, or of the moves that would punish one of its moves.

import { toMove } from "@tictactoe/shared/rules";
import { gameAfter, type JudgedMove, punishmentOf } from "../../../game/judged-move.js";
import { betterThan, judgedMove, type Review } from "../../../game/review.js";
import { gameAt } from "../../../game/steps.js";
import {
  captionOf,
  commentOn,
  conclusionOf,
  dangersOf,
  flagOf,
  NOT_PLAYED,
  punishmentStep,
} from "../../../text/review.js";
import type { PictureProps } from "../../board/picture.js";
import type { ListedMove } from "./move-list.js";

/** A board, the words for it, and the moves that it is one of. */
interface Scene {
  readonly picture: PictureProps;
  readonly caption: string;
  readonly verdict?: string;
  readonly reason?: string;
  /** Whether the verdict is a warning. */
  readonly isBad: boolean;
  readonly moves: readonly ListedMove[];
}

/** The game after `shown` of its moves. */
export function playedScene(review: Review, shown: number, isReviewed: boolean): Scene {
  const { game, verdicts } = review;
  const [judged, hint] = [judgedMove(review, shown), betterThan(review, shown)];
  const [verdict, reason] = shown === 0 && isReviewed ? [conclusionOf(review)] : commentOn(review, shown);
  return {
    picture: { game: gameAt(game, shown), hint, threats: judged && dangersOf(judged) },
    caption: captionOf(review, shown),
    verdict,
    reason,
    isBad: hint !== undefined,
    moves: game.moves.map((cell, ply) => ({ ply, move: toMove(cell), flag: flagOf(verdicts[ply])[0] })),
  };
}

/** The game as it would stand after `steps` of a move's punishment. */
export function punishmentScene(judged: JudgedMove, steps: number): Scene {
  const line = punishmentOf(judged);
  return {
    picture: { game: gameAfter(judged, steps) },
    caption: `${steps} of ${line.length}: ${punishmentStep(judged, steps)}`,
    verdict: NOT_PLAYED,
    isBad: true,
    moves: line.map((move, step) => ({ ply: judged.ply + 1 + step, move })),
  };
}

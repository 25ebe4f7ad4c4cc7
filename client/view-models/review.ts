// The review of a finished game, and the view model that steps through it. A move's `number` counts from 1.
import {
  type GameRecord,
  type GameSnapshot,
  LEVELS,
  type RoomOptions,
  type ServerMessage,
  type Verdict,
} from "@tictactoe/shared/protocol";
import { type Game, type Move, RulesEngine, replay, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import { gameAt, ownResult, snapshotOf, soleSymbol, winnerOf } from "./game.js";
import { type Action, actionsIn, Model } from "./model.js";

/** A finished game with its verdicts. */
export type Review = ServerMessage<"review">;

/** Whether a move was part of the opening that the game was given, so that neither player chose it. */
export function isOpening({ game }: Review, number: number): boolean {
  return number <= (game.openingPlies ?? 0);
}

/** A move that follows `ply` of a game's moves, and what the server says of it. */
export interface JudgedMove {
  readonly game: GameRecord;
  readonly ply: number;
  readonly move: Move;
  readonly verdict: Verdict;
}

const BLAMELESS = { verdict: "good", better: undefined, why: undefined, refutation: undefined } as const;

/** A game's moves with their verdicts. One of the opening has only how the game stood, and no blame. */
export function judgedMoves(review: Review): JudgedMove[] {
  const { game, verdicts } = review;
  return game.moves.flatMap((cell, ply) => {
    const verdict = verdicts[ply] && isOpening(review, ply + 1) ? { ...verdicts[ply], ...BLAMELESS } : verdicts[ply];
    return verdict ? { game, ply, move: toMove(cell), verdict } : [];
  });
}

/** The numbers of the moves that were mistakes. */
export function mistakesIn(review: Review): number[] {
  return judgedMoves(review).flatMap(({ ply, verdict }) => (verdict.better ? ply + 1 : []));
}

/** The number of the move that decided the game: the loser's, or in a draw the last proved mistake. A fault has none. */
export function turningPoint(review: Review): number | undefined {
  if (review.game.fault || winGivenUp(review)) return undefined;
  if (review.turningPoint !== undefined)
    return isOpening(review, review.turningPoint + 1) ? undefined : review.turningPoint + 1;
  return winnerOf(review.game) ? undefined : mistakesIn(review).findLast((n) => review.verdicts[n - 1]?.exact);
}

/** The move with which the loser could have won, if they resigned or ran out of time instead. */
export function winGivenUp({ game, nextMove }: Review): Move | undefined {
  const isLosersTurn = winnerOf(game) === symbolAtPly(game.moves.length + 1);
  return isLosersTurn && !game.fault && nextMove?.outcome === "win" ? nextMove : undefined;
}

/** Whether a verdict's `chance` is the proved result, rather than an estimate. */
export function isProved({ outcome }: Verdict): boolean {
  return outcome === "win" || outcome === "draw" || outcome === "loss";
}

/**
 * How many moves to keep when playing on from a move. That move is dropped if it is a mistake or ended the game.
 * From the end, anybody but the winner goes back to the turning point.
 */
function movesToKeep(review: Review, number: number, playerId: string): number {
  const isEnd = number >= review.game.moves.length;
  if (isEnd && winGivenUp(review)) return number;
  const decided = isEnd && winnerOf(review.game) && ownResult(review.game, playerId) !== "won" && turningPoint(review);
  if (decided) return decided - 1;
  return Math.max(0, isEnd || mistakesIn(review).includes(number) ? number - 1 : number);
}

/** The options for a new game that opens with a finished one's first moves. The computer replaces a human opponent. */
export function playOn({ game }: Review, keep: number, playerId: string): RoomOptions {
  const position = { rules: game.rules, opening: game.moves.slice(0, keep) };
  const { X, O } = game.players;
  if (X.id === playerId && O.id === playerId) return { ...position, opponent: "local", otherName: O.name };
  const level = LEVELS.find((each) => each === (X.level ?? O.level)) ?? "hard";
  return { ...position, level, symbol: soleSymbol(game, playerId) ?? symbolAtPly(keep) };
}

/** The game after `ply` of its moves, and then some legal others. */
export function positionIn(game: GameRecord, ply: number, then: readonly Move[] = []): Game {
  return replay(new RulesEngine(game.rules), game.moves.slice(0, ply)).playAll(then);
}

/** The moves that punish a move, from the opponent's reply to their win. There may be none. */
export function punishmentOf({ verdict }: JudgedMove): Move[] {
  return verdict.refutation?.map(toMove) ?? [];
}

/** The game as it would stand after a move and the first `steps` of its punishment. */
export function gameAfter(judged: JudgedMove, steps = 0): GameSnapshot {
  const { game, ply, move } = judged;
  return snapshotOf(game.id, positionIn(game, ply, [move, ...punishmentOf(judged).slice(0, steps)]));
}

/** Whether a move takes a cell at which the other side would have won at once. */
export function isBlock({ engine, board, moves }: Game, move: Move): boolean {
  const other = symbolAtPly(moves.length + 1);
  return engine.winnerAfter(board, move, other) === other;
}

/** The cells that the coach warns of after a move. */
export function dangersOf(judged: JudgedMove): Move[] {
  return judged.verdict.why === "missed_win" ? [] : punishmentOf(judged).slice(0, 1);
}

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

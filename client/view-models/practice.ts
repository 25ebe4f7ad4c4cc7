// Practice: the positions that a player got wrong, from their latest game backwards. It only reads from the server.
import { type GameRecord, MAX_PAGE_SIZE, type Verdict } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, rulesKey, symbolAtPly } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { gameAt } from "./game.js";
import { betterThan, type JudgedMove, judgedMove, mistakesIn, type Review } from "./review.js";

export type PracticeClient = Pick<Client, "player" | "history" | "review" | "judge">;

/** A mistake to put right. Its `move` is the one that was played. */
export interface Puzzle extends JudgedMove {
  /** Whether there is a win to find, or only a way not to lose. */
  readonly goal: "win" | "hold";
  readonly answer: Move;
}

/** A move that was tried in a puzzle. */
export interface Attempt extends JudgedMove {
  readonly isRight: boolean;
}

/** How far a run of practice has come. */
export interface Practice {
  /** The mistakes of the game that was reviewed last, that are still to be shown. */
  readonly waiting: readonly Puzzle[];
  /** The ids of the games of the current page of history that are still to be reviewed. */
  readonly unreviewed: readonly string[];
  /** The id of the oldest game that has been listed. */
  readonly oldest?: string;
  readonly hasOlder: boolean;
  /** A key for each position that has been shown. */
  readonly shown: readonly string[];
  readonly solved: number;
}

/** Why there is nothing more to practise. */
export type PracticeEnd = "noGames" | "noMistakes" | "finished";

/** What one step of looking led to. With neither a puzzle nor an end, take another. */
export interface PracticeStep {
  readonly practice: Practice;
  readonly puzzle?: Puzzle;
  readonly end?: PracticeEnd;
}

export const NEW_PRACTICE: Practice = { waiting: [], unreviewed: [], hasOlder: true, shown: [], solved: 0 };

/** Looks for the next puzzle. A step asks for at most one search, so that the player can leave between steps. */
export async function stepPractice(client: PracticeClient, practice: Practice): Promise<PracticeStep> {
  const [puzzle, ...waiting] = practice.waiting;
  if (puzzle) return offer(client, { ...practice, waiting }, puzzle);
  const [gameId, ...unreviewed] = practice.unreviewed;
  if (gameId) return { practice: { ...practice, unreviewed, waiting: await puzzlesIn(client, gameId) } };
  const { oldest, hasOlder, shown } = practice;
  if (!hasOlder) return { practice, end: shown.length > 0 ? "finished" : oldest ? "noMistakes" : "noGames" };
  const ids = (await client.history({ limit: MAX_PAGE_SIZE, before: oldest })).games.map(({ id }) => id);
  return {
    practice: { ...practice, unreviewed: ids, oldest: ids.at(-1) ?? oldest, hasOlder: ids.length === MAX_PAGE_SIZE },
  };
}

/** Judges a move. Another search may see more or less than the review, whose word stands for its own two moves. */
export async function tryMove(client: PracticeClient, puzzle: Puzzle, move: Move): Promise<Attempt> {
  const { game, ply, goal } = puzzle;
  const isAnswer = isSameCell(move, puzzle.answer);
  const verdict = isSameCell(move, puzzle.move) ? puzzle.verdict : await client.judge(game.id, ply, move);
  return { game, ply, move, verdict, isRight: isAnswer || meets(goal, verdict) };
}

export function withSolved(practice: Practice): Practice {
  return { ...practice, solved: practice.solved + 1 };
}

function meets(goal: Puzzle["goal"], { verdict, outcome }: Verdict): boolean {
  return goal === "win" ? outcome === "win" : verdict !== "missed_win" && outcome !== "loss";
}

async function offer(client: PracticeClient, practice: Practice, puzzle: Puzzle): Promise<PracticeStep> {
  const { game, ply, goal, answer, verdict } = puzzle;
  const key = positionKey(game, ply);
  if (practice.shown.includes(key)) return { practice };
  // A review that is not sure may blame a move in a game that was lost already, where nothing holds.
  if (!verdict.exact && !meets(goal, await client.judge(game.id, ply, answer))) return { practice };
  return { practice: { ...practice, shown: [...practice.shown, key] }, puzzle };
}

function positionKey(game: GameRecord, ply: number): string {
  const { board, target } = gameAt(game, ply);
  return `${rulesKey(game.rules)} ${board.join("")} ${target ?? ""}`;
}

async function puzzlesIn(client: PracticeClient, gameId: string): Promise<Puzzle[]> {
  try {
    return ownMistakes(await client.review(gameId), client.player.id);
  } catch (error) {
    // The server may have dropped an old game since it listed it.
    if (isRefusal(error, "game_not_found")) return [];
    throw error;
  }
}

function ownMistakes(review: Review, playerId: string): Puzzle[] {
  return mistakesIn(review).flatMap((number) => {
    if (review.game.players[symbolAtPly(number - 1)].id !== playerId) return [];
    const [judged, answer] = [judgedMove(review, number), betterThan(review, number)];
    // A mistake that is only estimated has no answer that is known to be right.
    if (!judged || !answer || judged.verdict.verdict === "mistake") return [];
    const wasWon = judged.verdict.why === "missed_win" || review.verdicts[number - 2]?.outcome === "loss";
    return [{ ...judged, answer, goal: wasWon ? "win" : "hold" }];
  });
}

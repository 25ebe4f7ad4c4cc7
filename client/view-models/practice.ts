// Practice: the positions that a player got wrong, from their latest game backwards. It only reads from the server.
import { type GameSnapshot, MAX_PAGE_SIZE, type Verdict } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, rulesKey, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { gameAt } from "./game.js";
import { type JudgedMove, judgedMoves } from "./review.js";

/** A mistake to put right. Its `move` is the one that was played. */
export interface Puzzle extends JudgedMove {
  /** The game just before that move. */
  readonly position: GameSnapshot;
  /** Whether there is a win to find, or only a way not to lose. */
  readonly goal: "win" | "hold";
  readonly answer: Move;
}

/** A move that was tried in a puzzle. */
export interface Attempt extends JudgedMove {
  readonly isRight: boolean;
}

/** Why there is nothing more to practise. */
export type PracticeEnd = "noGames" | "noMistakes" | "finished";

/** One run of practice. Games are listed and reviewed only as they are needed. */
export class Practice {
  /** A key for each position that has been set. */
  readonly shown = new Set<string>();
  solved = 0;
  /** The mistakes of the game that was reviewed last, that are still to be set. */
  #waiting: Puzzle[] = [];
  /** The ids of the games of the current page of history that are still to be reviewed. */
  #unreviewed: string[] = [];
  #oldestListed: string | undefined;
  #hasOlder = true;

  constructor(readonly client: Client) {}

  /** Looks for the next puzzle, until `signal` is aborted. After a failure it goes on from the request that failed. */
  async next(signal?: AbortSignal): Promise<Puzzle | PracticeEnd> {
    for (;;) {
      signal?.throwIfAborted();
      const [puzzle, gameId] = [this.#waiting[0], this.#unreviewed[0]];
      if (puzzle) {
        const isSet = await this.#set(puzzle);
        this.#waiting.shift();
        if (isSet) return puzzle;
      } else if (gameId) {
        this.#waiting = await puzzlesIn(this.client, gameId);
        this.#unreviewed.shift();
      } else if (this.#hasOlder) {
        const { games } = await this.client.history({ limit: MAX_PAGE_SIZE, before: this.#oldestListed });
        this.#unreviewed = games.map(({ id }) => id);
        this.#oldestListed = games.at(-1)?.id ?? this.#oldestListed;
        this.#hasOlder = games.length === MAX_PAGE_SIZE;
      } else return this.shown.size > 0 ? "finished" : this.#oldestListed ? "noMistakes" : "noGames";
    }
  }

  /** Judges a move. Another search may see more or less than the review, whose word stands for its own two moves. */
  async try(puzzle: Puzzle, move: Move): Promise<Attempt> {
    const { game, ply, goal } = puzzle;
    const verdict = isSameCell(move, puzzle.move) ? puzzle.verdict : await this.client.judge(game.id, ply, move);
    const isRight = isSameCell(move, puzzle.answer) || meets(goal, verdict);
    if (isRight) this.solved++;
    return { game, ply, move, verdict, isRight };
  }

  /** Counts a puzzle as shown, unless its position has been, or it has no answer. */
  async #set({ game, ply, goal, answer, verdict, position }: Puzzle): Promise<boolean> {
    const key = `${rulesKey(game.rules)} ${position.board} ${position.target}`;
    if (this.shown.has(key)) return false;
    // A review that is not sure may blame a move in a game that was lost already, where nothing holds.
    if (!verdict.exact && !meets(goal, await this.client.judge(game.id, ply, answer))) return false;
    this.shown.add(key);
    return true;
  }
}

function meets(goal: Puzzle["goal"], { verdict, outcome }: Verdict): boolean {
  return goal === "win" ? outcome === "win" : verdict !== "missed_win" && outcome !== "loss";
}

async function puzzlesIn(client: Client, gameId: string): Promise<Puzzle[]> {
  const review = await client.review(gameId).catch((error: unknown) => {
    // The server may have dropped an old game since it listed it.
    if (!isRefusal(error, "game_not_found")) throw error;
  });
  if (!review) return [];
  return judgedMoves(review).flatMap((judged) => {
    const { game, ply, verdict } = judged;
    // A mistake that is only estimated has no answer that is known to be right.
    if (!verdict.better || verdict.verdict === "mistake") return [];
    if (game.players[symbolAtPly(ply)].id !== client.player.id) return [];
    const wasWon = verdict.why === "missed_win" || review.verdicts[ply - 1]?.outcome === "loss";
    return { ...judged, position: gameAt(game, ply), answer: toMove(verdict.better), goal: wasWon ? "win" : "hold" };
  });
}

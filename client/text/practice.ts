// What is said during practice.
import { formatMove, opposite, symbolAtPly } from "@tictactoe/shared/rules";
import type { Attempt, Practice, PracticeEnd, Puzzle } from "../view-models/practice.js";
import { positionIn } from "../view-models/review.js";
import { counted } from "./phrases.js";
import { type CellNamer, reasonFor } from "./review.js";
import { nameOf } from "./room.js";

/** What is said while games are being reviewed. */
export const LOOKING = "Looking through your games...";

/** Such as `You are X. Find a move that wins.` */
export function taskOf({ ply, goal }: Puzzle): string {
  return `You are ${symbolAtPly(ply)}. Find a move that ${goal === "win" ? "wins" : "does not lose"}.`;
}

/** Such as `In your game against Grace you played c2.` */
export function sourceOf({ game, ply, move }: Puzzle, name: CellNamer = formatMove): string {
  if (game.opponent === "local") return `In your game at one keyboard, ${symbolAtPly(ply)} played ${name(move)}.`;
  return `In your game against ${nameOf(game, opposite(symbolAtPly(ply)))} you played ${name(move)}.`;
}

/** Whether a try was right, and then why not, or what it leads to. */
export function feedbackOn(attempt: Attempt, name: CellNamer = formatMove): [string, string] {
  const { game, ply, move, verdict, isRight } = attempt;
  if (!isRight) return [`Not ${name(move)}. Try again.`, whyWrong(attempt, name)];
  const praise = `Yes, ${name(move)}!`;
  if (verdict.outcome === "draw") return [praise, "That holds the draw."];
  if (verdict.outcome !== "win") return [praise, "The coach sees no way to beat that."];
  return [
    praise,
    positionIn(game, ply, [move]).isOver ? "That wins the game." : "That wins, if you keep playing well.",
  ];
}

/** The reason for a wrong try. For a missed win it does not give the cell away. */
function whyWrong(attempt: Attempt, name: CellNamer): string {
  const { why, outcome } = attempt.verdict;
  if (outcome === "draw") return "That only draws, and there is a win here.";
  if (outcome !== "loss") return "The coach sees no sure win after that, and there is one here.";
  return (why !== "missed_win" && reasonFor(attempt, name)) || "That loses, and you can win at once.";
}

/** The answer, and what was wrong with the move that was played. */
export function answerTo(puzzle: Puzzle, name: CellNamer = formatMove): [string, string] {
  return [
    `The coach would play ${name(puzzle.answer)}.`,
    `You played ${name(puzzle.move)}. ${reasonFor(puzzle, name) ?? ""}`.trim(),
  ];
}

/** Such as `You solved 2 of 3 positions.` */
export function scoreIn({ solved, shown }: Practice): string {
  return `You solved ${solved} of ${counted(shown.size, "position")}.`;
}

/** Why practice is over, and what to do next. */
export function endOf(end: PracticeEnd, practice: Practice): [string, string] {
  switch (end) {
    case "noGames":
      return ["Nothing to practise yet.", "Finish a game first. Any move that you get wrong will wait for you here."];
    case "noMistakes":
      return ["The coach found no mistakes in your games. Well played!", "Try a harder level or a bigger board."];
    case "finished":
      return [
        `That was the last one. ${scoreIn(practice)}`,
        practice.solved > 0 ? "Well done! Now try it in a game." : "They will be here when you want another go.",
      ];
  }
}

// What is said of a game that was lost off the board: on time, by resigning, or by a program's fault.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { plainText, quote } from "@tictactoe/shared/text";

/** What follows the loser's name, such as `ran out of time`; `undefined` if the board decided the game. */
export function forfeitOf(game: GameSnapshot): string | undefined {
  if (game.reason === "timeout") return "ran out of time";
  return game.reason === "resigned" ? resignationOf(game) : undefined;
}

/** `resigned`, or such as `answered "hi", which is not a move`. The answer is made safe to show here. */
function resignationOf({ fault, boards }: GameSnapshot): string {
  if (!fault) return "resigned";
  if (fault.kind === "crashed")
    return fault.answer ? `crashed with "${plainText(fault.answer)}"` : "crashed, or could not start";
  if (fault.kind === "too_slow") return "gave no answer in time";
  const [answer, second] = fault.answer?.split("\n").map(quote) ?? [];
  if (second) return `printed two lines in one turn, ${answer} and ${second}`;
  if (fault.kind === "bad_answer") return answer ? `answered ${answer}, which is not a move` : "printed no move";
  if (fault.kind !== "illegal_move") return "had a fault";
  const why = boards ? "taken or outside the boards in play" : "taken or off the board";
  return `${answer ? `answered ${answer},` : "chose"} a cell that is ${why}`;
}

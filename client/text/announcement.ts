import type { Step } from "../game/steps.js";
import { describeLastMove, describeWinningLine } from "./position.js";
import { headingOf, moveOf } from "./room.js";
import { moveNotes, resultNotes } from "./ultimate-position.js";

/** What a step changed on the board, for a screen reader. Whose turn it is, and the result, are said elsewhere. */
export function announcementOf(step: Step): string[] {
  switch (step.type) {
    case "started":
      return [`${headingOf(step.room)}.`];
    case "moved":
      return [`${moveOf(step.room, step.symbol, step.move)}.`, ...moveNotes(step.game)];
    case "rewound":
      return ["The game has gone back.", describeLastMove(step.room, step.game)];
    case "ended":
      return [...describeWinningLine(step.game, step.room.rules), ...resultNotes(step.game)];
    default:
      return [];
  }
}

import type { ServerMessage } from "@tictactoe/shared/protocol";
import { formatMove, type Rules } from "@tictactoe/shared/rules";
import { cellName } from "./room.js";

type Hint = ServerMessage<"hint">;

/** A sentence for each outcome. Ultimate's search proves that a game is lost, but not how soon. */
type Wording = Record<"win" | "draw" | "loss" | "ultimateLoss", string>;

const IN_LINES: Wording = {
  win: "It wins with best play.",
  draw: "It holds the draw.",
  loss: "Best play beats you, but this holds out longest.",
  ultimateLoss: "Best play beats you, but this looks hardest to beat.",
};

const ON_SCREEN: Wording = {
  win: "From there you can force a win.",
  draw: "It keeps you safe: you can still draw.",
  loss: "You can be beaten, but this lasts longest.",
  ultimateLoss: "You can be beaten, but this looks hardest to beat.",
};

/** A hint in line mode, such as `Hint: row 2, column 3. It holds the draw.` */
export function lineHintOf(hint: Hint, rules: Rules): string {
  return `Hint: ${cellName(hint, rules)}. ${outcomeOf(hint, rules, IN_LINES)}`;
}

/** A hint beside a board with labels, such as `Hint: c2. From there you can force a win.` */
export function screenHintOf(hint: Hint, rules: Rules): string {
  return `Hint: ${formatMove(hint)}. ${outcomeOf(hint, rules, ON_SCREEN)}`;
}

function outcomeOf({ outcome }: Hint, { variant }: Rules, wording: Wording): string {
  if (outcome === "loss") return variant === "ultimate" ? wording.ultimateLoss : wording.loss;
  return outcome === "win" || outcome === "draw" ? wording[outcome] : "It looks best, but is not proved.";
}

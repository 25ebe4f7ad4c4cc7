import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { isAway } from "../../../game/presence.js";
import { resultFor } from "../../../game/result.js";
import { forcedBoard } from "../../../game/ultimate.js";
import { otherSymbols, ownSymbols, soleOwnSymbol } from "../../../game/viewpoint.js";
import { closeReasonOf, tauntOf } from "../../../text/room.js";
import { ULTIMATE_RULE, whereToPlay } from "../../../text/ultimate.js";
import { resultNotes, whyAnyBoard } from "../../../text/ultimate-position.js";
import { absenceOf, rematchSeenBy, resultSeenBy, returnOf, turnSeenBy } from "../../../text/viewpoint.js";
import type { RoomView } from "./use-room.js";

/** Ultimate's rule is shown until each side has made three moves. */
const RULE_PLIES = 6;

/** A sentence, and the class that colours it. */
export type News = readonly [text: string | undefined, tone: "good" | "warn" | "bad" | "dim" | "plain"];

interface StatusProps {
  readonly view: RoomView;
  readonly game: GameSnapshot;
  /** Answers to what the viewer has asked for, which come before the room's own news. */
  readonly answers?: readonly News[];
}

/** Whose turn it is, or the result. */
export function headlineOf(view: RoomView, game: GameSnapshot): string {
  if (!game.turn) return resultSeenBy(view, game);
  const saysWhere = game.boards && !view.room.players[game.turn]?.level;
  return turnSeenBy(view, game.turn) + (saysWhere ? ` ${whereToPlay(forcedBoard(game))}` : "");
}

/** The headline, and under it the most pressing news. */
export function Status({ view, game, answers = [] }: StatusProps): JSX.Element {
  const own = soleOwnSymbol(view);
  const hasWon = !game.turn && own && resultFor(game, own) === "won";
  const [text, tone] = [...answers, ...newsOf(view, game)].find(([sentence]) => sentence) ?? [];
  return (
    <div class="game-status">
      <p role="status" class={hasWon ? "good" : undefined}>
        {game.turn && <span class={game.turn.toLowerCase()}>{game.turn} </span>}
        {headlineOf(view, game)}
      </p>
      <p class={tone} aria-live="polite">
        {text}
      </p>
    </div>
  );
}

function newsOf(view: RoomView, game: GameSnapshot): News[] {
  const { room, presence, returned, closeReason } = view;
  const away = otherSymbols(view).filter((symbol) => isAway(presence, room, symbol));
  const back = otherSymbols(view).find((symbol) => returned.includes(room.players[symbol]?.id ?? ""));
  const teaches = game.boards && game.turn && game.moves.length < RULE_PLIES && ownSymbols(view).length > 0;
  return [
    [closeReason && closeReasonOf(closeReason), "warn"],
    [absenceOf(room, away), "warn"],
    [rematchSeenBy(view, game), "good"],
    [tauntOf(room, game), "plain"],
    [back && returnOf(room, back), "good"],
    [game.boards && (game.turn ? whyAnyBoard(game) : resultNotes(game)[0]), "dim"],
    [teaches ? ULTIMATE_RULE[1] : undefined, "dim"],
  ];
}

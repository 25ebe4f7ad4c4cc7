import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { forcedBoard } from "../../../game/ultimate.js";
import { hasWon, ownSymbols } from "../../../game/viewpoint.js";
import { closeReasonOf, tauntOf } from "../../../text/room.js";
import { RULE_PLIES, whereToPlay } from "../../../text/ultimate.js";
import { resultNotes, whyAnyBoard } from "../../../text/ultimate-position.js";
import { absenceOf, rematchSeenBy, resultSeenBy, returnOf, turnSeenBy } from "../../../text/viewpoint.js";
import type { RoomView } from "./use-room.js";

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
  const [text, tone] = [...answers, ...newsOf(view, game)].find(([sentence]) => sentence) ?? [];
  return (
    <div class="game-status">
      <p role="status" class={hasWon(view, game) ? "good" : undefined}>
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
  const { room, closeReason } = view;
  const teaches = game.turn && game.moves.length < RULE_PLIES && ownSymbols(view).length > 0;
  return [
    [closeReason && closeReasonOf(closeReason, room), "warn"],
    [absenceOf(view), "warn"],
    [rematchSeenBy(view, game), "good"],
    [tauntOf(room, game), "plain"],
    [returnOf(view), "good"],
    [game.boards && (game.turn ? whyAnyBoard(game) : resultNotes(game)[0]), "dim"],
    [teaches ? variantOf(room.rules).explanation.at(-1) : undefined, "dim"],
  ];
}

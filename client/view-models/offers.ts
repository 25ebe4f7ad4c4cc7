// What two people can agree on: a draw, a takeback or a rematch.
import { allowsHelp, type GameSnapshot, type OfferKind } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Action, actionsIn } from "./model.js";
import { soleOwnSymbol, type Viewpoint } from "./viewpoint.js";

/** An offer, and who made it. Its kind is `draw`, `takeback` or `rematch`. */
export interface Offer {
  readonly kind: string;
  readonly by: PlayerSymbol;
}

/** The offer that awaits an answer, if there is one. */
export function offerIn({ turn, offer, rematch: [by] = [] }: GameSnapshot): Offer | undefined {
  return turn ? offer : by && { kind: "rematch", by };
}

const WAYS_TO_OFFER = {
  draw: { label: "Draw", keys: ["="], help: "offer a draw, or accept one" },
  takeback: { label: "Take back", keys: ["u"], help: "ask to take back your last move, or allow it" },
};

/** How a player makes, accepts, declines and withdraws an offer. Asking for a rematch is among the room's own actions. */
export function offerActions(client: Client, viewpoint: Viewpoint): Action[] {
  const { room } = viewpoint;
  const { game } = room;
  const own = soleOwnSymbol(viewpoint);
  if (!game || !own || allowsHelp(room)) return [];
  const standing = offerIn(game);
  const isOwn = standing?.by === own;
  const decline: Action = {
    id: "decline",
    label: isOwn ? "Withdraw" : "Decline",
    keys: ["-"],
    words: ["decline", "withdraw"],
    help: "refuse an offer, or withdraw your own",
    isHidden: !standing,
    run: () => client.decline(room),
  };
  if (!game.turn) return [decline];

  const hasMoved = game.moves.some((_, ply) => ply >= (game.openingPlies ?? 0) && symbolAtPly(ply) === own);
  const offering = (kind: OfferKind): Action => {
    const action = { ...WAYS_TO_OFFER[kind], id: kind, words: [kind], run: () => client.offer(room, kind) };
    if (standing?.kind !== kind)
      return { ...action, isHidden: Boolean(standing), isDisabled: kind === "takeback" && !hasMoved };
    if (isOwn) return { ...action, keys: [], isDisabled: true };
    return { ...action, label: "Accept", shortLabels: ["accept"], isPrimary: true };
  };
  // While an offer stands its button stays where it was, and `decline` takes the place of the other kind's.
  return actionsIn([offering("draw"), decline, !room.tournament && offering("takeback")]);
}

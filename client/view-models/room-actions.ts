// What the viewer of a room can do.
import { allowsHelp, type OfferKind } from "@tictactoe/shared/protocol";
import { symbolAtPly } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Choices, computerGameOn, DEFAULT_CHOICES, timingOptions } from "./choices.js";
import { type Action, actionsIn, type Question } from "./model.js";
import {
  awaitsMatch,
  mayAskRematch,
  offerIn,
  ownSymbols,
  type RoomState,
  soleOwnSymbol,
  symbolToPlay,
} from "./viewpoint.js";

const RESIGN: Question = {
  text: "Resign this game?",
  yes: "resign",
  no: "play on",
  inLines: { text: "Give up this game?", declined: "The game goes on." },
};

/** `choices` are the player's settings, for the games that actions lead to. */
export function roomActions(client: Client, state: RoomState, askForHint: () => unknown, choices?: Choices): Action[] {
  const { room, closeReason, offeredLevel } = state;
  const { game } = room;
  const isSeated = ownSymbols(state).length > 0 && !closeReason;
  const isOver = game?.turn === null;
  const asksRematch = isSeated && ownSymbols(state).some((symbol) => game?.rematch?.includes(symbol));
  const isListedInvitation = !game && room.opponent === "friend" && !room.private;
  const helping = { isHidden: !game?.turn || !allowsHelp(room), isDisabled: !symbolToPlay(state) };
  const alike = { rules: room.rules, private: room.private, ...timingOptions(room) };
  const offers = isSeated ? offerActions(client, state) : [];
  return actionsIn([
    ...(isOver ? [] : offers),
    isSeated && {
      ...helping,
      id: "hint",
      label: "Hint",
      keys: ["?"],
      words: ["hint"],
      help: allowsHelp(room) ? "show the best move" : undefined,
      run: askForHint,
    },
    isSeated && {
      ...helping,
      id: "undo",
      label: "Undo",
      keys: ["u"],
      words: ["undo"],
      help: allowsHelp(room) ? "take back your last move" : undefined,
      run: () => client.undo(room),
    },
    isSeated &&
      !isOver && {
        id: "resign",
        label: "Resign",
        keys: ["r"],
        words: ["resign"],
        help: "give up this game",
        question: game ? RESIGN : undefined,
        isHidden: !game,
        run: () => client.resign(room),
      },
    isSeated &&
      mayAskRematch(state) && {
        id: "rematch",
        label: "Play again",
        keys: ["enter", "y"],
        prompt: "Play again?",
        isPrimary: true,
        run: () => client.rematch(room),
      },
    ...(isOver ? offers : []),
    {
      id: "replay",
      label: "Replay",
      keys: isOver ? ["r"] : [],
      words: isOver ? ["replay", "r"] : ["replay"],
      help: "when the game is over, go through it",
      // A rematch must not begin while the player is looking at the replay.
      run: asksRematch ? () => client.decline(room) : undefined,
      ...(isOver
        ? { leadsTo: { type: "replay", gameId: game.id } }
        : { isHidden: true, refusal: "A replay has to wait until the game is over." }),
    },
    offeredLevel && {
      id: "next-level",
      label: `Try ${Number(offeredLevel) ? "level " : ""}${offeredLevel}`,
      keys: ["t"],
      words: ["next"],
      isPrimary: true,
      leadsTo: {
        type: "game",
        options: { ...alike, level: offeredLevel, symbol: choices?.symbol },
        chooses: { level: offeredLevel },
      },
    },
    isSeated &&
      isListedInvitation && {
        id: "unlist",
        label: "Unlist, with a new link",
        shortLabels: ["unlist"],
        keys: ["p"],
        words: ["unlist"],
        help: "change this room for one that is not listed, with a new code",
        leadsTo: {
          type: "game",
          options: { ...alike, opponent: "friend", private: true, symbol: soleOwnSymbol(state) },
          leaves: room.code,
        },
      },
    isSeated &&
      awaitsMatch(state) && {
        id: "computer",
        label: "Play the computer",
        shortLabels: ["computer"],
        keys: ["c"],
        isPrimary: true,
        leadsTo: { type: "game", options: computerGameOn(room.rules, choices ?? DEFAULT_CHOICES), leaves: room.code },
      },
  ]);
}

const WAYS_TO_OFFER = {
  draw: { label: "Draw", keys: ["="], help: "offer a draw, or accept one" },
  takeback: { label: "Take back", keys: ["u"], help: "ask to take back your last move, or allow it" },
};

/** How a player makes, accepts, declines and withdraws an offer. Asking for a rematch is among the room's own actions. */
function offerActions(client: Client, state: RoomState): Action[] {
  const { room } = state;
  const { game } = room;
  const own = soleOwnSymbol(state);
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
    if (standing && standing.kind !== kind) return { ...action, isHidden: true };
    if (standing && !isOwn) return { ...action, label: "Accept", isPrimary: true };
    return isOwn || (kind === "takeback" && !hasMoved) ? { ...action, keys: [], isDisabled: true } : action;
  };
  // While an offer stands its button stays where it was, and `decline` takes the place of the other kind's.
  return actionsIn([offering("draw"), decline, !room.tournament && offering("takeback")]);
}

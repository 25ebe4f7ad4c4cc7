// What happens in a room: the events between two of its snapshots, and what each does to the state that is drawn.
import {
  allowsHelp,
  type GameSnapshot,
  type Level,
  type RoomSnapshot,
  type ServerMessage,
} from "@tictactoe/shared/protocol";
import { type Move, type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import { gameAt } from "./game.js";
import { type Offer, offerIn, type Presence, type RoomState, soleOwnSymbol, type Viewpoint } from "./viewpoint.js";

/** Something that happened in a room. `game` is the game as it stood just afterwards. */
export type RoomEvent =
  | { type: "waiting" | "opponentArrived"; room: RoomSnapshot }
  | { type: "started"; room: RoomSnapshot; game: GameSnapshot; isRematch?: true }
  | { type: "moved"; room: RoomSnapshot; game: GameSnapshot; symbol: PlayerSymbol; move: Move }
  | { type: "rewound" | "ended"; room: RoomSnapshot; game: GameSnapshot }
  | { type: "offered" | "offerDropped"; room: RoomSnapshot; offer: Offer }
  // It comes after the steps that led to it, if any did.
  | { type: "snapshot"; room: RoomSnapshot }
  | { type: "presence"; room: RoomSnapshot; before: Presence; after: Presence }
  | { type: "closed"; room: RoomSnapshot; reason: string }
  | { type: "hint"; hint: ServerMessage<"hint"> }
  | { type: "levelOffered"; level: Level }
  // Time for a bell, since the viewer may be looking at something else.
  | { type: "call" };

/** The steps that lead from one snapshot to a later one, which may be several moves on. `before` is missing at first. */
export function stepsBetween(before: RoomSnapshot | undefined, room: RoomSnapshot): RoomEvent[] {
  const { game } = room;
  if (!game) return before ? [] : [{ type: "waiting", room }];
  const seen = before?.game?.id === game.id ? before.game : undefined;
  const steps: RoomEvent[] = before && !before.game ? [{ type: "opponentArrived", room }] : [];
  let ply = seen?.moves.length ?? 0;

  if (!seen) {
    // Somebody who arrives in the middle of a game is shown the current board, and not every move so far.
    if (!before && game.moves.length > 1) ply = game.moves.length;
    steps.push({ type: "started", room, game: gameAt(game, ply), isRematch: before?.game ? true : undefined });
  } else if (!continues(seen, game)) {
    ply = game.moves.length;
    steps.push({ type: "rewound", room, game });
  }
  for (const [row, col] of game.moves.slice(ply)) {
    steps.push({ type: "moved", room, game: gameAt(game, ply + 1), symbol: symbolAtPly(ply), move: { row, col } });
    ply++;
  }
  if (game.turn === null && seen?.turn !== null) steps.push({ type: "ended", room, game });
  const [earlier, offer] = [seen && offerIn(seen), offerIn(game)];
  const isNew = steps.length > 0 || offer?.kind !== earlier?.kind || offer?.by !== earlier?.by;
  if (offer && isNew) steps.push({ type: "offered", room, offer });
  // An offer that was accepted, or ended by a move, has a step already.
  if (earlier && !offer && steps.length === 0) steps.push({ type: "offerDropped", room, offer: earlier });
  return steps;
}

/** Whether a game has only moved forward, with nothing undone. */
function continues(earlier: GameSnapshot, later: GameSnapshot): boolean {
  if (earlier.turn === null && later.turn !== null) return false;
  return earlier.moves.every((move, ply) => String(move) === String(later.moves[ply]));
}

/** The state after an event. `receivedAt` is when the latest snapshot came. */
export function afterEvent(state: RoomState, event: RoomEvent, receivedAt: number): RoomState {
  switch (event.type) {
    case "started":
    case "moved":
    case "rewound": {
      // The rest of the room, such as the score, waits for the snapshot that follows the steps.
      const room = { ...(event.type === "started" ? event.room : state.room), game: event.game };
      return {
        ...state,
        room,
        turnEndsAt: undefined,
        hint: undefined,
        offeredLevel: undefined,
        droppedOffer: undefined,
        isTakenBack: event.type === "rewound" && !allowsHelp(room),
        returned: [],
      };
    }
    case "ended":
      return { ...state, room: { ...state.room, game: event.game }, hint: undefined, droppedOffer: undefined };
    case "offerDropped":
      return { ...state, droppedOffer: event.offer };
    case "snapshot": {
      const msLeft = event.room.game?.turnEndsInMs;
      return { ...state, room: event.room, turnEndsAt: msLeft === undefined ? undefined : receivedAt + msLeft };
    }
    case "presence": {
      const returned = [...state.returned, ...event.before.away].filter((id) => !event.after.away.includes(id));
      return { ...state, presence: event.after, returned };
    }
    case "closed":
      return { ...state, closeReason: event.reason, turnEndsAt: undefined };
    default:
      return state;
  }
}

/** After waiting this long for the opponent's move, a player may be looking at something else. */
const CALL_AFTER_MS = 5000;

/** Whether an event should ring a bell: an opponent has come, or after a wait has moved or agreed to play on. */
export function callsBack(viewpoint: Viewpoint, event: RoomEvent, msSinceLastMove: number): boolean {
  if (event.type === "opponentArrived") return true;
  const own = soleOwnSymbol(viewpoint);
  if (!own || msSinceLastMove < CALL_AFTER_MS) return false;
  if (event.type === "moved") return own !== event.symbol;
  if (allowsHelp(viewpoint.room)) return false;
  return (event.type === "rewound" && event.game.turn === own) || (event.type === "started" && !!event.isRematch);
}

// What is said to one person about their own games. A cell is named by its coordinate, such as `b2`.
import type { GameSnapshot, Level, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { formatMove, opposite, type PlayerSymbol, type Rules, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import { forcedBoard, resultFor } from "../view-models/game.js";
import { LOSSES_FOR_LEVEL_BELOW } from "../view-models/history.js";
import type { SeatQuestion } from "../view-models/seats.js";
import {
  hasWon,
  isAwaited,
  isAway,
  offerIn,
  ownSymbols,
  type RoomState,
  soleOwnSymbol,
  type Viewpoint,
} from "../view-models/viewpoint.js";
import { describeTiming, minutesAndSeconds } from "./phrases.js";
import { whereToPlay, whyAnyBoard } from "./position.js";
import {
  COST_OF_TAKEBACK,
  describeRules,
  droppedOfferOf,
  howLost,
  levelNameOf,
  nameAndLevelOf,
  nameOf,
  offerOf,
  resultOf,
  tauntOf,
} from "./room.js";

/** The result, or such as `Your move` or `Grace to move`. In Ultimate it says where too, unless it `isBrief`. */
export function headlineOf(viewpoint: Viewpoint, game: GameSnapshot, isBrief = false): string {
  const { room } = viewpoint;
  if (!game.turn) return resultSeenBy(viewpoint, game);
  if (room.players[game.turn]?.level) return `${nameOf(room, game.turn)} is thinking...`;
  const whose = soleOwnSymbol(viewpoint) === game.turn ? "Your move" : `${nameOf(room, game.turn)} to move`;
  return game.boards && !isBrief ? `${whose} ${whereToPlay(forcedBoard(game))}` : whose;
}

/** A sentence, if there is one to say, and its colour. */
export type News = readonly [text: string | false | undefined, tone?: "good" | "warn" | "bad" | "dim"];

/** The most pressing thing to say under the headline. */
export function newsOf(state: RoomState, game: GameSnapshot, isBrief = false): News {
  const { room, hint, offeredLevel } = state;
  const offer = offerSeenBy(state, game);
  const news: News[] = [
    [hint && hintOf(hint, room.rules), "good"],
    [offeredLevel && levelOfferOf(state, offeredLevel), "good"],
    [game.turn && game.offer ? offer : undefined, "good"],
    [absenceOf(state), "warn"],
    [offer, "good"],
    [tauntOf(room, game)],
    [returnOf(state), "good"],
    [whyAnyBoard(game, isBrief), "dim"],
  ];
  return news.find(([text]) => text) ?? [undefined];
}

/** How a finished game ended, such as `You win!` Spectators, and two at one keyboard, are told who won. */
export function resultSeenBy(viewpoint: Viewpoint, game: GameSnapshot): string {
  const own = soleOwnSymbol(viewpoint);
  if (!own || resultFor(game, own) === "drawn") return resultOf(viewpoint.room, game);
  const [other, how] = [nameOf(viewpoint.room, opposite(own)), howLost(game)];
  if (resultFor(game, own) === "won") return how ? `You win! ${other} ${how}.` : "You win! Well played.";
  if (game.withdrawn) return `You were withdrawn from the tournament. ${other} wins this one.`;
  if (game.reason === "timeout") return `Your time ran out. ${other} wins this one.`;
  return how ? `You ${how}. ${other} wins this one.` : `${other} wins this one. Good try!`;
}

/** The offer that awaits an answer, or else what has just become of one. */
export function offerSeenBy(state: RoomState, game: GameSnapshot): string | undefined {
  const offer = offerIn(game);
  if (!offer && state.droppedOffer) return droppedOfferOf(state.droppedOffer);
  if (!offer) return game.turn && state.isTakenBack ? "The move was taken back." : undefined;
  if (!ownSymbols(state).includes(offer.by)) return offerOf(state.room, offer);
  if (offer.kind === "takeback") return `You have asked for a takeback. ${COST_OF_TAKEBACK}`;
  return `Waiting for an answer to your ${offer.kind === "draw" ? "offer of a draw" : plainText(offer.kind)}...`;
}

function otherSymbols(viewpoint: Viewpoint): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => !ownSymbols(viewpoint).includes(symbol));
}

function absentSymbols(view: RoomState): PlayerSymbol[] {
  return otherSymbols(view).filter((symbol) => isAway(view.presence, view.room, symbol));
}

/** That one player, or both, are not connected. */
function absenceOf(view: RoomState): string | undefined {
  const { room } = view;
  const [symbol, second] = absentSymbols(view);
  if (!symbol) return undefined;
  if (second) return "Nobody is here: both players have left.";
  if (isAwaited(room, symbol)) return `${nameOf(room, symbol)} is away. Their clock waits for them.`;
  return `${nameOf(room, symbol)} has left${room.game?.turn ? ", but may come back" : ""}.`;
}

/** A word or two under a player's name, such as `you` or `hard`, and its colour. */
export function aboutSeat(view: RoomState, symbol: PlayerSymbol): [text: string, tone: "warn" | "dim"] {
  if (absentSymbols(view).includes(symbol)) return [isAwaited(view.room, symbol) ? "away" : "not connected", "warn"];
  return [soleOwnSymbol(view) === symbol ? "you" : levelNameOf(view.room.players[symbol]?.level ?? ""), "dim"];
}

/** Such as `Grace is back.`, if somebody has come back since the latest move. */
function returnOf(view: RoomState): string | undefined {
  const symbol = otherSymbols(view).find((each) => view.returned.includes(view.room.players[each]?.id ?? ""));
  return symbol && `${nameOf(view.room, symbol)} is back.`;
}

/** Such as `You have beaten medium. Ready for level 5?` */
export function levelOfferOf(viewpoint: Viewpoint, level: Level): string {
  const { game, players } = viewpoint.room;
  const played = levelNameOf(players.X?.level ?? players.O?.level ?? "");
  if (game && hasWon(viewpoint, game)) return `You have beaten ${played}. Ready for ${levelNameOf(level)}?`;
  return `That is ${LOSSES_FOR_LEVEL_BELOW} losses in a row. How about ${levelNameOf(level)}?`;
}

/** That the viewer's running game against somebody else is assisted, if it is. */
export function assistedNoteOf(viewpoint: Viewpoint): string | undefined {
  const { game } = viewpoint.room;
  const applies = game?.turn && game.assisted && soleOwnSymbol(viewpoint);
  return applies ? "This game is assisted, so it does not count." : undefined;
}

/** What was chosen for a room that waits: the board, the clock, who starts, and whether it is listed. */
export function choicesSeenBy(viewpoint: Viewpoint): string[] {
  const { room } = viewpoint;
  const perMove = room.turnSeconds === null ? "No clock" : `${minutesAndSeconds(room.turnSeconds)} for each move`;
  const choices = [describeRules(room.rules), room.clock ? describeTiming(room) : perMove];
  if (room.opponent === "anyone") return choices;
  const listing = room.private ? "Not listed" : "Listed, so anybody can watch";
  const waiting = room.players.X ? "X" : "O";
  const who = soleOwnSymbol(viewpoint) ? "You play" : `${nameOf(room, waiting)} plays`;
  return [...choices, `${who} ${waiting}, which goes ${waiting === "X" ? "first" : "second"}`, listing];
}

/** Such as `Hint: c2. It holds the draw.` */
export function hintOf(hint: ServerMessage<"hint">, rules: Rules, cell = formatMove(hint)): string {
  // Ultimate's search proves that a game is lost, but not how soon.
  const defence = rules.variant === "ultimate" ? "looks hardest to beat" : "holds out longest";
  const outcomes: Record<string, string> = {
    win: "It wins with best play.",
    draw: "It holds the draw.",
    loss: `Best play beats you, but this ${defence}.`,
  };
  return `Hint: ${cell}. ${outcomes[hint.outcome] ?? "It looks best, but is not proved."}`;
}

/** Whom the viewer plays in a room of their own, such as `Grace` or `Computer (hard)`. */
export function opponentOf(viewpoint: Viewpoint): string {
  const { room } = viewpoint;
  const [own = "X", second] = ownSymbols(viewpoint);
  if (second) return namesOf(room);
  return nameAndLevelOf(room, opposite(own));
}

/** Whose turn it is in a room of the viewer's own, in at most ten characters. */
export function turnOf(viewpoint: Viewpoint): string {
  const turn = viewpoint.room.game?.turn;
  const own = ownSymbols(viewpoint);
  if (!turn) return "waiting";
  if (own.length > 1) return `${turn} to move`;
  return own.includes(turn) ? "your move" : "their move";
}

/** Why the person is asked which player they are. */
export function seatQuestionOf({ room, empty }: SeatQuestion): string {
  const seats = empty.length > 0 ? "both seats are empty" : "neither seat looks empty";
  return `${namesOf(room)} both play on this computer, and ${seats}.`;
}

/** Said when a seat was taken under another name than the one that the run began with. */
export function emptySeatOf(name: string): string {
  return `You are ${plainText(name)}, whose seat was empty.`;
}

function namesOf(room: RoomSnapshot): string {
  return `${nameOf(room, "X")} and ${nameOf(room, "O")}`;
}

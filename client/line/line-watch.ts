// Prints what happens in a room.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { boardText } from "../terminal/board-text.js";
import type { Output } from "../terminal/output.js";
import {
  announcementOf,
  describeLastMove,
  describeWinningLine,
  moveNotes,
  positionNotes,
  resultNotes,
} from "../text/position.js";
import {
  clocksOf,
  closeReasonOf,
  droppedOfferOf,
  headingOf,
  moveOf,
  nameOf,
  offerOf,
  resultOf,
  scoreOf,
  tauntOf,
  waitingFor,
} from "../text/room.js";
import { liveGames } from "../view-models/lobby.js";
import { RoomModel } from "../view-models/room.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { isAwaited, isAway, type Presence } from "../view-models/viewpoint.js";

/** Who is watching, and how what they see is printed. */
export interface Spectator {
  readonly client: Client;
  readonly output: Output;
  /** Print each snapshot as JSON, in place of the boards and the commentary. */
  readonly isJson: boolean;
}

/** Prints what happens in a room, until it closes. `room` is the reply to `watch`. */
export function watchRoom(spectator: Spectator, room: RoomSnapshot): Promise<void> {
  return new Promise((resolve) => startPrinting(spectator, room, resolve));
}

/** Prints one live game after another, for ever. */
export async function watchLiveGames(spectator: Spectator): Promise<void> {
  const { client, output } = spectator;
  output.say("Waiting for a live game. Ctrl-C stops watching.");
  let followed: RoomModel | undefined;
  const onAbandoned = (): void => {
    followed?.stop();
    output.say("", "Nobody is there any more. Waiting for a live game.");
  };
  for await (const room of liveGames(client, undefined, onAbandoned)) {
    followed?.stop();
    followed = startPrinting(spectator, room);
    // Do not move on to further games while the output is not being read.
    await output.ready();
  }
}

function startPrinting({ client, output, isJson }: Spectator, room: RoomSnapshot, onClosed?: () => void): RoomModel {
  const model = new RoomModel(client, room, { role: "spectator" });
  output.say("", `Watching room ${plainText(room.code)}.`);
  let printedVersion: number | undefined;
  model.subscribe((events) => {
    const { room, closeReason } = model.state;
    if (isJson && room.version !== printedVersion) output.json({ type: "room", room });
    printedVersion = room.version;
    const lines = events.flatMap((event) => (!isJson || event.type === "closed" ? narrate(event, output) : []));
    if (lines.length > 0) output.say(...lines);
    if (closeReason) onClosed?.();
  });
  model.start(output);
  return model;
}

/** What decides how events are printed. */
type Style = Pick<Output, "colourise" | "bell" | "isBrief">;

/** The lines that describe an event to a player or a spectator. */
export function narrate(event: RoomEvent, { colourise, bell, isBrief }: Style): string[] {
  const withBoard = (heading: string, game: GameSnapshot, notes = positionNotes(game)): string[] => [
    heading,
    "",
    ...boardText(game, colourise),
    "",
    ...notes,
    ...(notes.length > 0 ? [""] : []),
  ];
  switch (event.type) {
    case "waiting":
      return [waitingFor(event.room)];
    case "opponentArrived":
      return [`${bell}Both players are here.`];
    case "presence":
      return presenceChanges(event.room, event.before, event.after);
    case "started":
      if (isBrief) return [headingOf(event.room), ...whereItStands(event.room, event.game)];
      return withBoard(colourise("bold", headingOf(event.room)), event.game);
    case "rewound":
      if (isBrief) return [...announcementOf(event), ...positionNotes(event.game)];
      return withBoard("The game has gone back to this board:", event.game);
    case "moved":
      if (isBrief) return [...announcementOf(event), ...clocksOf(event.room, event.game)];
      return withBoard(`${moveOf(event.room, event.symbol, event.move)}:`, event.game, [
        ...moveNotes(event.game),
        ...clocksOf(event.room, event.game),
      ]);
    case "ended":
      return ending(event.room, event.game);
    case "offered":
      return [offerOf(event.room, event.offer)];
    case "offerDropped":
      return [droppedOfferOf(event.offer)];
    case "closed":
      return [closeReasonOf(event.reason, event.room)];
    default:
      return [];
  }
}

/** For somebody who arrives in the middle of a game, and is shown no board. */
function whereItStands(room: RoomSnapshot, game: GameSnapshot): string[] {
  const { length } = game.moves;
  return [...(length > 0 ? [`${length} moves so far. ${describeLastMove(room, game)}`] : []), ...positionNotes(game)];
}

function ending(room: RoomSnapshot, game: GameSnapshot): string[] {
  const taunt = tauntOf(room, game);
  return [
    ...describeWinningLine(game, room.rules),
    `Result: ${resultOf(room, game)}`,
    ...resultNotes(game),
    ...(taunt ? [taunt] : []),
    ...(room.tournament ? [] : [`Score: ${scoreOf(room)}`]),
  ];
}

function presenceChanges(room: RoomSnapshot, before: Presence, after: Presence): string[] {
  const absence = (symbol: PlayerSymbol): string =>
    isAwaited(room, symbol) ? "is away. Their clock waits for them" : "is not connected";
  const lines = SYMBOLS.filter((symbol) => isAway(before, room, symbol) !== isAway(after, room, symbol)).map(
    (symbol) => `${nameOf(room, symbol)} ${isAway(after, room, symbol) ? absence(symbol) : "is back"}.`,
  );
  return before.spectators === after.spectators ? lines : [...lines, `Spectators: ${after.spectators}`];
}

// Takes a player to a room or a tournament, on the full screen or in line mode.

import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { playInLines } from "../line/line-game.js";
import { meansQuit, wordIn } from "../line/prompts.js";
import { invitation, tournamentHeading } from "../terminal/share.js";
import { nameOf } from "../text/room.js";
import { emptySeatOf, seatQuestionOf } from "../text/viewpoint.js";
import { findSeat, type SeatQuestion, type TakenSeat, takeSeatOf } from "../view-models/seats.js";
import type { CommandContext } from "./context.js";

/**
 * Joins a room and plays. If both seats are this computer's, it takes the empty one or asks.
 * `aside` is said first, unless the seat is another name's. `offersOtherSeat` applies to one's own waiting room.
 */
export async function findSeatAndPlay(
  context: CommandContext,
  client: Client,
  code: string,
  { aside, offersOtherSeat = false }: { aside?: string; offersOtherSeat?: boolean },
): Promise<void> {
  const found = await findSeat(context.connector, client, code.trim().toUpperCase());
  if (!("empty" in found)) {
    const notice = found.client === client ? aside : emptySeatOf(found.client.player.name);
    return playSeat(context, { ...found, offersOtherSeat: offersOtherSeat && found.offersOtherSeat }, notice);
  }
  if (context.wantsScreen) return context.runScreen(client, { type: "whichSeat", question: found });
  const seat = await askWhichSeat(context, client, found);
  if (seat) return playSeat(context, seat, seat.client === client ? aside : undefined);
}

/** Plays in a seat, on the full screen or in line mode. */
export async function playSeat(context: CommandContext, seat: TakenSeat, notice?: string): Promise<void> {
  const { client, room, offersOtherSeat } = seat;
  if (!context.wantsScreen) {
    if (notice) context.output.say(notice);
    if (!room.tournament) return playInLines(context, seat);
    return showTournament(context, client, await client.tournaments.watch(room.tournament), { enter: true });
  }
  context.output.say(...invitation(context.links, seat));
  return context.runScreen(client, { type: "seated", room, offersOtherSeat, notice });
}

/** Asks in line mode; `undefined` if the person quits. Piped lines are moves, so a script gets the name used last. */
async function askWhichSeat(
  { input, output, connector }: CommandContext,
  client: Client,
  question: SeatQuestion,
): Promise<TakenSeat | undefined> {
  const { room } = question;
  output.say(seatQuestionOf(question));
  if (!input.isTyped) {
    output.say(`You are ${plainText(client.player.name)}, the name used last. --name picks the other seat.`);
    return { client, room: await client.join(room.code) };
  }
  for (;;) {
    output.prompt(`Which player are you? (X for ${nameOf(room, "X")}, O for ${nameOf(room, "O")})`);
    const line = await input.next();
    if (line === undefined) return undefined;
    output.answered(line, true);
    const word = wordIn(line);
    const symbol =
      SYMBOLS.find((each) => each.toLowerCase() === word) ??
      SYMBOLS.find((each) => wordIn(nameOf(room, each)) === word);
    if (symbol) return takeSeatOf(connector, client, room, symbol);
    if (meansQuit(word)) return undefined;
  }
}

/** Shows a tournament that a client follows, on the full screen or in line mode. With `enter`, the player plays in it. */
export async function showTournament(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { enter, invitation = [] }: { enter: boolean; invitation?: string[] },
): Promise<void> {
  const { output, options, wantsScreen } = context;
  if (!wantsScreen || invitation.length > 0) output.say(tournamentHeading(tournament), ...invitation);
  if (wantsScreen) return context.runScreen(client, { type: "tournament", code: tournament.code, enter });
  const { enterInLines, organiseInLines } = await import("../line/line-tournament.js");
  if (enter) return enterInLines(context, client, tournament);
  if (tournament.organiser === client.player.id && !options.json) return organiseInLines(context, client, tournament);
  const { watchTournament } = await import("../line/tournament-reporter.js");
  return watchTournament({ client, output, isJson: options.json === true }, tournament);
}

import { setTimeout as sleep } from "node:timers/promises";
import { variantOf } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import { within } from "../api/async.js";
import type { Client } from "../api/client.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { exitMessage, invitation, type ShareLinks } from "../terminal/share-links.js";
import { nameProblem, suggestName } from "../text/choices.js";
import { ignoreFailure } from "../view-models/model.js";
import { type Connector, type TakenSeat, takeOtherSeat } from "../view-models/seats.js";
import { mayResume } from "../view-models/viewpoint.js";
import { LineGame } from "./line-game.js";
import { meansQuit, wordIn, yesOrNo } from "./prompts.js";

/** How long quitting may wait for the server. */
const LEAVE_MS = 1000;

/** What line mode needs from the command that runs it. */
export interface LineContext {
  readonly input: LineReader;
  readonly output: Output;
  readonly connector: Connector;
  readonly links: ShareLinks;
  /** Resolves when the process is asked to end, and rejects when the connection has failed for good. */
  readonly stopped: Promise<void>;
}

/** Plays in a seat, in line mode, until the player leaves or the room closes. A variant's rule is told once. */
export async function playInLines(context: LineContext, first: TakenSeat, isRuleTold = false): Promise<void> {
  const { input, output, links, stopped } = context;
  const seat = first.offersOtherSeat ? await offerOtherSeat(context, first) : first;
  if (!seat) return output.say(exitMessage(links, first.client.player.name, true));

  const { client, room } = seat;
  const rule = isRuleTold ? [] : variantOf(room.rules).explanation;
  const mayShare = !room.game && room.opponent === "friend" && links.forGuests(client).isLocalOnly;
  const advice = mayShare ? ["For a friend on another computer or a phone, start with --share."] : [];
  output.say(...invitation(links, seat), ...advice, ...rule, "Type help to see how to move.", "");

  const game = new LineGame(client, room, input, output);
  const givenUp = giveUpAfterOutage(client, () => input.hasEnded, exitMessage(links, client.player.name, true));
  const next = await Promise.race([game.run(), stopped, givenUp]);
  const { state } = game.model;
  if (next) {
    await client.leave(state.room.code);
    return playInLines(context, { client, room: await client.create(next) }, true);
  }
  // Leaving withdraws or declines a rematch.
  if (state.room.game?.rematch && client.status === "connected")
    await within(LEAVE_MS, client.leave(state.room.code).catch(ignoreFailure));
  if (!state.closeReason) output.say(exitMessage(links, client.player.name, mayResume(state)));
}

/** Returns the seat that the player chooses, or `undefined` if they quit. */
async function offerOtherSeat(
  { input, output, connector }: LineContext,
  own: TakenSeat,
): Promise<TakenSeat | undefined> {
  const ownName = own.client.player.name;
  output.say(`This is your own room, ${plainText(ownName)}.`);
  for (; ; await output.ready()) {
    output.prompt("Take the other seat under another name? (type the name, or yes/no)");
    const line = await input.next();
    if (line === undefined) return undefined;
    output.answered(line, input.isTyped);
    if (meansQuit(wordIn(line))) return undefined;
    const answer = yesOrNo(wordIn(line));
    if (answer === false) return own;
    const name = answer ? suggestName(ownName) : line.trim();
    const problem = nameProblem(name, ownName);
    if (!problem) return takeOtherSeat(connector, own, name);
    if (name !== "") output.say(problem);
  }
}

const LIMIT_SECONDS = 60;

/**
 * Rejects, with some advice, once the client has been reconnecting for a minute while `isUnattended` held.
 * A script should fail in the end, whereas a person can wait for as long as they like.
 */
export async function giveUpAfterOutage(client: Client, isUnattended: () => boolean, advice: string): Promise<never> {
  for (let seconds = 0; seconds < LIMIT_SECONDS; await sleep(1000, undefined, { ref: false })) {
    seconds = client.status === "reconnecting" && isUnattended() ? seconds + 1 : 0;
  }
  throw new Error(`${client.url} has not come back. ${advice}`);
}

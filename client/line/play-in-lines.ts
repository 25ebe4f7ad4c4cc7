import { plainText } from "@tictactoe/shared/text";
import { mayResume } from "../follow/chair.js";
import { Table } from "../follow/table.js";
import { farewell, invitation, type Seating, suggestName, takeOtherSeat, type Venue } from "../follow/venue.js";
import { nameProblem } from "../identity/check-name.js";
import { Input } from "./input.js";
import { LineGame } from "./line-game.js";
import type { Output } from "./output.js";
import { patienceRunsOut } from "./patience.js";
import { meansQuit, wordIn, yesOrNo } from "./prompts.js";

/** Plays in a seat, in line mode, from the invitation to the farewell. */
export async function playInLines(
  venue: Venue,
  output: Output,
  first: Seating,
  stopped: Promise<void>,
  input = Input.standard(),
): Promise<void> {
  const seating = first.offersOtherSeat ? await offerOtherSeat(venue, first, input, output) : first;
  if (!seating) return output.say(farewell(venue, first.client, true));

  const { client, room } = seating;
  output.say(...invitation(venue, seating), "Type help to see how to move.", "");

  const table = new Table(client, room, "player");
  const abandoned = patienceRunsOut(client, () => input.hasEnded).then(() => {
    throw new Error(`${client.url} has not come back. ${farewell(venue, client, true)}`);
  });
  const next = await Promise.race([new LineGame(table, input, output).run(), stopped, abandoned]);
  if (next) {
    await client.leave(table.room.code);
    return playInLines(venue, output, { client, room: await client.create(next) }, stopped, input);
  }
  if (!table.isClosed) output.say(farewell(venue, client, mayResume(table)));
}

/** Returns the seat that the player settles in, or nothing if they leave. */
async function offerOtherSeat(venue: Venue, own: Seating, input: Input, output: Output): Promise<Seating | undefined> {
  const ownName = own.client.player.name;
  output.say(`This is your own room, ${plainText(ownName)}.`);
  for (;;) {
    output.prompt("Take the other seat under another name? (type the name, or yes/no)");
    const line = await input.next();
    if (line === undefined) return undefined;
    output.answered(line, input.isTyped);
    if (meansQuit(wordIn(line))) return undefined;
    const answer = yesOrNo(wordIn(line));
    if (answer === false) return own;
    const name = answer ? suggestName(ownName) : line.trim();
    const problem = nameProblem(name, ownName);
    if (!problem) return takeOtherSeat(venue, own, name);
    if (name !== "") output.say(problem);
  }
}

import type { Client } from "../api/client.js";
import { invitation, type Seating } from "../follow/venue.js";
import { playInLines } from "../line/play-in-lines.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, wantsScreen } from "./options.js";
import { type Visit, visit } from "./visit.js";

/** What `play`, `join` and `resume` share: take a seat in some way, and play in it in the right mode. */
export function sitDown(
  options: CommonOptions,
  environment: Environment,
  takeSeat: (client: Client, visit: Visit) => Promise<Seating>,
): Promise<void> {
  return visit(options, environment, async (here, stopped) => {
    const client = await here.connect();
    here.output.say(here.describeServer(client));
    const seating = await takeSeat(client, here);
    if (!wantsScreen(options)) return playInLines(here, here.output, seating, stopped);
    here.output.say(...invitation(here, seating));
    return here.runScreen(client, { type: "seated", seating }, stopped);
  });
}

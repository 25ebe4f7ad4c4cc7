import type { Client } from "../api/client.js";
import type { Seating } from "../game/seating.js";
import { playInLines } from "../line/play-in-lines.js";
import { invitation } from "../terminal/share-links.js";
import { type CommandContext, runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import type { CommonOptions } from "./options.js";

/** Runs a command that takes a seat in some way, and then plays in it, on the full screen or in line mode. */
export function takeSeatAndPlay(
  options: CommonOptions,
  environment: Environment,
  takeSeat: (client: Client, context: CommandContext) => Promise<Seating>,
): Promise<void> {
  return runCommand(options, environment, async (context) => {
    const client = await context.connect();
    const seating = await takeSeat(client, context);
    if (!context.wantsScreen) return playInLines(context, seating);
    context.output.say(...invitation(context.links, seating));
    return context.runScreen(client, { type: "seated", room: seating.room, offersOtherSeat: seating.offersOtherSeat });
  });
}

import type { Client } from "../api/client.js";
import type { TakenSeat } from "../game/taken-seat.js";
import { playInLines } from "../line/play-in-lines.js";
import { invitation } from "../terminal/share-links.js";
import { type CommandContext, runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import type { CommonOptions } from "./options.js";

/** Runs a command that takes a seat in some way, and then plays in it, on the full screen or in line mode. */
export function takeSeatAndPlay(
  options: CommonOptions,
  environment: Environment,
  takeSeat: (client: Client, context: CommandContext) => Promise<TakenSeat>,
): Promise<void> {
  return runCommand(options, environment, async (context) => {
    const client = await context.connect();
    const seat = await takeSeat(client, context);
    if (!context.wantsScreen) return playInLines(context, seat);
    context.output.say(...invitation(context.links, seat));
    return context.runScreen(client, { type: "seated", room: seat.room, offersOtherSeat: seat.offersOtherSeat });
  });
}

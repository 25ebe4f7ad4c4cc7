import type { Command } from "commander";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";
import { takeSeatAndPlay } from "./take-seat.js";

/** Adds `resume`. */
export function addResumeCommand(program: Command, environment: Environment): void {
  clientCommand(program, "resume", "return to your latest unfinished game", ["resume", "resume --name Ada"]).action(
    (options: CommonOptions) =>
      takeSeatAndPlay(options, environment, async (client, context) => {
        const [code] = client.unfinishedRooms;
        if (code) return { client, room: await client.join(code) };
        throw new Error(
          `${client.player.name} has no unfinished game here. Start one with: ${context.links.commandFor("play")}`,
        );
      }),
  );
}

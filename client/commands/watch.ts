import type { Command } from "commander";
import { watchLiveGames, watchRoom } from "../line/line-watch.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { readTarget } from "./link-argument.js";
import { type CommonOptions, clientCommand } from "./options.js";

/** Adds `watch`. */
export function addWatchCommand(program: Command, environment: Environment): void {
  clientCommand(program, "watch [code]", "watch a room, or live games one after another", [
    "watch",
    "watch K7QX2M",
    "watch https://games.example.org/#K7QX2M",
    "watch K7QX2M --json",
  ])
    .option("--json", "print each room message as a line of JSON")
    .action((target: string | undefined, options: CommonOptions, command: Command) => {
      const code = readTarget(command, "room", target);
      return runCommand(options, environment, async (context) => {
        const client = await context.connect();
        const room = code === undefined ? undefined : await client.watch(code, { spectate: true });
        if (context.wantsScreen) {
          return context.runScreen(client, room ? { type: "watch", code: room.code } : { type: "watchLive" });
        }
        const spectator = { client, output: context.output, isJson: options.json === true };
        return room ? watchRoom(spectator, room) : watchLiveGames(spectator);
      });
    });
}

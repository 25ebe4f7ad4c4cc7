import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { Command } from "commander";
import { watchLiveGames, watchRoom } from "../line/line-watch.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, readTarget, withShareOptions } from "./options.js";
import { showTournament } from "./take-seat.js";

/** Adds `watch`. */
export function addWatchCommand(program: Command, environment: Environment): void {
  const command = clientCommand(
    program,
    "watch [code]",
    "watch a room or a tournament, or live games one after another",
    [
      "watch",
      "watch K7QX2M",
      "watch https://games.example.org/#K7QX2M",
      "watch K7QX2M --json",
      "watch TK7QX2M --share",
    ],
  );
  withShareOptions(command)
    .option("--json", "print each room or tournament message as a line of JSON")
    .action((target: string | undefined, options: CommonOptions) => {
      const code = readTarget(command, "room", target);
      return runCommand(options, environment, async (context) => {
        const client = await context.connect();
        if (code !== undefined && isTournamentCode(code)) {
          return showTournament(context, client, await client.tournaments.watch(code), { enter: false });
        }
        const room = code === undefined ? undefined : await client.watch(code, { spectate: true });
        if (context.wantsScreen) {
          return context.runScreen(client, room ? { type: "watch", code: room.code } : { type: "watchLive" });
        }
        const spectator = { client, output: context.output, isJson: options.json === true };
        return room ? watchRoom(spectator, room) : watchLiveGames(spectator);
      });
    });
}

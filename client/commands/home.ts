import type { Command } from "commander";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, wantsScreen } from "./options.js";
import { sitDown } from "./sit-down.js";
import { visit } from "./visit.js";

/** Adds `home`, which is what `tictactoe` alone runs. */
export function addHomeCommand(program: Command, environment: Environment): void {
  clientCommand(program, "home", "the home screen; in line mode, the same as play", ["home --name Ada"]).action(
    (options: CommonOptions) => {
      if (!wantsScreen(options))
        return sitDown(options, environment, async (client) => ({ client, room: await client.create() }));
      return visit(options, environment, async (here, stopped) => {
        const client = await here.connect();
        here.output.say(here.describeServer(client));
        await here.runScreen(client, { type: "home" }, stopped);
      });
    },
  );
}

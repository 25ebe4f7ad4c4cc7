import type { Command } from "commander";
import { playInLines } from "../line/play-in-lines.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";

/** Adds `home`, which is what `tictactoe` alone runs. */
export function addHomeCommand(program: Command, environment: Environment): void {
  clientCommand(program, "home", "the home screen; in line mode, the same as play", ["home --name Ada"]).action(
    (options: CommonOptions) =>
      runCommand(options, environment, async (context) => {
        const client = await context.connectForScreen();
        if (context.wantsScreen) return context.runScreen(client, { type: "home" });
        return playInLines(context, { client, room: await client.create() });
      }),
  );
}

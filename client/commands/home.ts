import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import { playInLines } from "../line/play-in-lines.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, isLink, readTarget, withShareOptions } from "./options.js";

/** Adds `home`, which is what `tictactoe` alone runs. */
export function addHomeCommand(program: Command, environment: Environment): void {
  const command = clientCommand(program, "home [link]", "the home screen; in line mode, the same as play", [
    "home --name Ada",
    "home --share",
    "home https://games.example.org/",
  ]);
  withShareOptions(command).action((link: string | undefined, options: CommonOptions) => {
    if (link !== undefined && !isLink(link)) {
      throw new InvalidArgumentError(`${quote(link)} is not a link. Put the command first, and its options after it.`);
    }
    if (readTarget(command, "room", link) !== undefined) {
      throw new InvalidArgumentError("home takes only a link to a server's front page. For a room, use join or watch.");
    }
    return runCommand(options, environment, async (context) => {
      const client = await context.connectForScreen();
      if (context.wantsScreen) return context.runScreen(client, { type: "home" });
      return playInLines(context, { client, room: await client.create() });
    });
  });
}

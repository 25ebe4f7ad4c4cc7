import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import { moreGamesOf } from "../text/viewpoint.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, withShareOptions } from "./options.js";
import { findSeatAndPlay } from "./take-seat.js";

/** Adds `resume`. */
export function addResumeCommand(program: Command, environment: Environment): void {
  const examples = ["resume", "resume --name Ada", "resume --share"];
  withShareOptions(clientCommand(program, "resume", "return to your latest unfinished game", examples)).action(
    (options: CommonOptions) =>
      runCommand(options, environment, async (context) => {
        const client = await context.connectForScreen();
        const { name } = client.player;
        const [code, ...rest] = client.unfinishedRooms;
        if (!code) {
          throw new Error(`${name} has no unfinished game here. Start one with: ${context.links.commandFor("play")}`);
        }
        const [next] = rest;
        const join = context.links.commandFor("join", next ?? "", "--name", name);
        const where = context.wantsScreen
          ? ". Esc shows the list."
          : `: ${plainText(rest.join(", "))}. Go to one with: ${join}`;
        return findSeatAndPlay(context, client, code, { aside: next && moreGamesOf(rest.length) + where });
      }),
  );
}

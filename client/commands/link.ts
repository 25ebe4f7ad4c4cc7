import type { Command } from "commander";
import { PLAYER_LINK_WARNING, pageUrlOf, playerLink } from "../view-models/links.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, withShareOptions } from "./options.js";

/** Adds `link`. */
export function addLinkCommand(program: Command, environment: Environment): void {
  const examples = ["link --share", "link --server games.example.org"];
  withShareOptions(clientCommand(program, "link", "be the same player in a browser or on a phone", examples)).action(
    (options: CommonOptions) =>
      runCommand({ ...options, givesUp: true }, environment, async (context) => {
        const { output, links } = context;
        const client = await context.connect();
        if (!client.hasWebPage) throw new Error("This server has no web page, so there is no link to open.");
        const { pageUrl, share } = links.forGuests(client);
        const link = playerLink(pageUrl ?? pageUrlOf(client), { token: client.token, name: client.player.name });
        if (pageUrl && !options.plain) {
          const { renderUnicodeCompact } = await import("uqr");
          output.say(...renderUnicodeCompact(link, { border: 2 }).split("\n"));
        }
        output.say(`Open this in a browser: ${link}`, PLAYER_LINK_WARNING);
        if (!pageUrl) {
          output.say(
            "Only this computer can open it, and only while its server runs.",
            `For a phone, use: ${links.commandFor("link", "--share")}`,
          );
        }
        if (share) {
          output.say("This terminal is the server. Press Ctrl-C to stop it.");
          await context.stopped;
        }
      }),
  );
}

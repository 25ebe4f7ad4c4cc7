import type { Command } from "commander";
import type { Client } from "../api/client.js";
import { Keyring } from "../identity/keyring.js";
import { Output } from "../terminal/output.js";
import { PLAYER_LINK_WARNING, pageUrlOf, playerLink } from "../view-models/links.js";
import { type CommandContext, runConnected } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, readAddress, withShareOptions } from "./options.js";
import { shellCommand } from "./shell.js";

const MOVED_HELP = `
The new address is sent the old one's tokens, so its host can play as you on the
old server. Use it only when the host whom you know says that it has moved.

Examples:
  tictactoe moved games.example.org https://games.example.org
  tictactoe moved https://old.example.org/ttt/ https://new.example.org --undo`;

/** Adds the commands that keep somebody the same player on another device, or at another address. */
export function addPlayerCommands(program: Command, environment: Environment): void {
  const examples = ["link --share", "link --server games.example.org"];
  withShareOptions(clientCommand(program, "link", "be the same player in a browser or on a phone", examples)).action(
    (options: CommonOptions) => runConnected({ ...options, givesUp: true }, environment, showLink),
  );

  program
    .command("moved")
    .description("stay the same player after a server has changed its address")
    .argument("<old>", "the address that you played on, as you gave it to --server", readAddress)
    .argument("<new>", "its address now", readAddress)
    .option("--undo", "be who you were at the new address before")
    .addHelpText("after", MOVED_HELP)
    .action((oldUrl: string, newUrl: string, { undo }: { undo?: boolean }) =>
      new Output(environment.system).say(...move(environment, oldUrl, newUrl, undo)),
    );
}

async function showLink(context: CommandContext, client: Client): Promise<void> {
  const { output, links, options } = context;
  if (!client.hasWebPage) throw new Error("This server has no web page, so there is no link to open.");
  const { pageUrl, share } = links.forGuests(client);
  const link = playerLink(pageUrl ?? pageUrlOf(client), { token: client.token, name: client.player.name });
  if (pageUrl && !options.plain) {
    const { renderUnicodeCompact } = await import("uqr");
    output.say(...renderUnicodeCompact(link, { border: 2 }).split("\n"));
  }
  output.say(`Open this in a browser: ${link}`, PLAYER_LINK_WARNING);
  const forPhone = `For a phone, use: ${links.commandFor("link", "--share")}`;
  if (!pageUrl) output.say("Only this computer can open it, and only while its server runs.", forPhone);
  if (!share) return;
  output.say("This terminal is the server. Press Ctrl-C to stop it.");
  await context.stopped;
}

/** Changes the token file, and asks no server. Returns what to say. */
function move(environment: Environment, oldUrl: string, newUrl: string, undo = false): string[] {
  const keyring = new Keyring(environment.home, environment.system.getuid?.());
  if (undo) {
    if (!keyring.forgetMove(newUrl)) throw new Error(`No move to ${newUrl} is recorded.`);
    return [`${newUrl} is no longer sent the tokens of another address.`];
  }
  if (!keyring.recordMove(oldUrl, newUrl)) return [`You are already the same player at ${oldUrl} and ${newUrl}.`];
  return [
    `At ${newUrl}, each of your names is now the player that it was at ${oldUrl}.`,
    `See your games with: ${shellCommand(environment, ["history", "--server", newUrl])}`,
    `Take this back with: ${shellCommand(environment, ["moved", oldUrl, newUrl, "--undo"])}`,
  ];
}

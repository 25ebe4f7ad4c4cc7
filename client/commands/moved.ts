import type { Command } from "commander";
import { Keyring } from "../identity/keyring.js";
import { Output } from "../terminal/output.js";
import type { Environment } from "./environment.js";
import { readAddress } from "./options.js";
import { shellCommand } from "./shell.js";

const DETAILS = `
The new address is sent the old one's tokens, so its host can play as you on the
old server. Use it only when the host whom you know says that it has moved.

Examples:
  tictactoe moved games.example.org https://games.example.org
  tictactoe moved https://old.example.org/ttt/ https://new.example.org --undo`;

/** Adds `moved`. It changes the token file, and asks no server. */
export function addMovedCommand(program: Command, environment: Environment): void {
  program
    .command("moved")
    .description("stay the same player after a server has changed its address")
    .argument("<old>", "the address that you played on, as you gave it to --server", readAddress)
    .argument("<new>", "its address now", readAddress)
    .option("--undo", "be who you were at the new address before")
    .addHelpText("after", DETAILS)
    .action((oldUrl: string, newUrl: string, { undo }: { undo?: boolean }) => {
      const { home, system } = environment;
      const keyring = new Keyring(home, system.getuid?.());
      const output = new Output(system, false, false);
      if (undo) {
        if (!keyring.forgetMove(newUrl)) throw new Error(`No move to ${newUrl} is recorded.`);
        output.say(`${newUrl} is no longer sent the tokens of another address.`);
      } else if (keyring.recordMove(oldUrl, newUrl)) {
        output.say(
          `At ${newUrl}, each of your names is now the player that it was at ${oldUrl}.`,
          `See your games with: ${shellCommand(environment, ["history", "--server", newUrl])}`,
          `Take this back with: ${shellCommand(environment, ["moved", oldUrl, newUrl, "--undo"])}`,
        );
      } else {
        output.say(`You are already the same player at ${oldUrl} and ${newUrl}.`);
      }
    });
}

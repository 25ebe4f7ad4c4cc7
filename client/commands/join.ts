import type { Command } from "commander";
import { joinRoom } from "../game/taken-seat.js";
import type { Environment } from "./environment.js";
import { readRoom } from "./link-argument.js";
import { type CommonOptions, clientCommand, withShareOptions } from "./options.js";
import { takeSeatAndPlay } from "./take-seat.js";

/** Adds `join`. */
export function addJoinCommand(program: Command, environment: Environment): void {
  const command = clientCommand(
    program,
    "join <code>",
    "take a seat in a room, by code or link, or return to your own",
    ["join K7QX2M", "join http://192.168.1.20:7333/#K7QX2M", "join K7QX2M --server games.example.org --name Grace"],
  );
  withShareOptions(command).action((target: string, options: CommonOptions) => {
    const code = readRoom(command, target);
    return takeSeatAndPlay(options, environment, (client) => joinRoom(client, code));
  });
}

import type { Command } from "commander";
import { joinRoom } from "../game/taken-seat.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";
import { takeSeatAndPlay } from "./take-seat.js";

/** Adds `join`. */
export function addJoinCommand(program: Command, environment: Environment): void {
  clientCommand(program, "join <code>", "take a seat in a room, or return to your own", [
    "join K7QX2M",
    "join K7QX2M --server games.example.org --name Grace",
  ]).action((code: string, options: CommonOptions) =>
    takeSeatAndPlay(options, environment, (client) => joinRoom(client, code)),
  );
}

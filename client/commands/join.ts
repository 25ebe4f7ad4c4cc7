import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { Command } from "commander";
import { joinRoom } from "../view-models/seats.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, readRoom, withShareOptions } from "./options.js";
import { showTournament, takeSeatAndPlay } from "./take-seat.js";

/** Adds `join`. */
export function addJoinCommand(program: Command, environment: Environment): void {
  const command = clientCommand(
    program,
    "join <code>",
    "take a seat in a room or enter a tournament, by code or link",
    [
      "join K7QX2M",
      "join TK7QX2M",
      "join http://192.168.1.20:7333/#K7QX2M",
      "join K7QX2M --server games.example.org --name Grace",
    ],
  );
  withShareOptions(command).action((target: string, options: CommonOptions) => {
    const code = readRoom(command, target);
    if (!isTournamentCode(code)) return takeSeatAndPlay(options, environment, (client) => joinRoom(client, code));
    return runCommand(options, environment, async (context) => {
      const client = await context.connectForScreen();
      return showTournament(context, client, await client.tournaments.watch(code), { enter: true });
    });
  });
}

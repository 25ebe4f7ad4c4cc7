import type { Command } from "commander";
import type { Environment } from "./environment.js";
import { type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { clientCommand, withShareOptions } from "./options.js";
import { takeSeatAndPlay } from "./take-seat.js";
import { explainUnknownWords } from "./unknown-words.js";

/** Adds `play`. */
export function addPlayCommand(program: Command, environment: Environment): void {
  const command = clientCommand(program, "play", "start a new game", [
    "play --level hard --as o",
    "play ultimate easy",
    "play --board 15",
    "play --board ultimate",
    "play --friend --share",
    "play --friend --turn-seconds 20",
    "play --anyone --server games.example.org",
    "play --local --name Ada --other-name Grace",
  ]);
  explainUnknownWords(program, command, environment);
  withShareOptions(withGameOptions(command)).action((options: GameOptions) => {
    const wanted = roomOptions(options);
    return takeSeatAndPlay(options, environment, async (client) => ({ client, room: await client.create(wanted) }));
  });
}

import { MAX_PAGE_SIZE, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import { headingOf, progressOf } from "../text/room.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";

/** Adds `rooms`. */
export function addRoomsCommand(program: Command, environment: Environment): void {
  clientCommand(program, "rooms", "list the public rooms", ["rooms", "rooms --json"])
    .option("--json", "print each room as a line of JSON")
    .action((options: CommonOptions) =>
      runCommand(options, environment, async (context) => {
        const client = await context.connect();
        const rooms = await client.list(MAX_PAGE_SIZE);
        if (options.json) for (const room of rooms) context.output.json(room);
        else if (!rooms[0]) context.output.say(`No games are on. Start one with: ${context.links.commandFor("play")}`);
        else context.output.say(...table(rooms), `Watch one with: ${context.links.commandFor("watch", rooms[0].code)}`);
      }),
    );
}

function table(rooms: RoomSnapshot[]): string[] {
  const line = (code: string, game: string, players: string): string => `${code.padEnd(8)}${game.padEnd(11)}${players}`;
  const rows = rooms.map((room) => line(plainText(room.code), progressOf(room.game), headingOf(room)));
  return ["", line("Room", "Game", "Players"), ...rows, ""];
}

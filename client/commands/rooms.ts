import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import { headingOf, progressOf } from "../follow/wording.js";
import { printJson } from "../line/json-line.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";
import { visit } from "./visit.js";

const MOST_ROOMS = 100;

/** Adds `rooms`. */
export function addRoomsCommand(program: Command, environment: Environment): void {
  clientCommand(program, "rooms", "list the public rooms", ["rooms", "rooms --json"])
    .option("--json", "print each room as a line of JSON")
    .action((options: CommonOptions) =>
      visit(options, environment, async (here) => {
        const client = await here.connect();
        here.output.say(here.describeServer(client));
        const rooms = await client.list(MOST_ROOMS);
        if (options.json) rooms.forEach(printJson);
        else if (!rooms[0]) here.output.say(`No games are on. Start one with: ${here.commandFor("play")}`);
        else here.output.say(...table(rooms), `Watch one with: ${here.commandFor("watch", rooms[0].code)}`);
      }),
    );
}

function table(rooms: RoomSnapshot[]): string[] {
  const line = (code: string, game: string, players: string): string => `${code.padEnd(8)}${game.padEnd(11)}${players}`;
  const rows = rooms.map((room) => line(plainText(room.code), progressOf(room.game), headingOf(room)));
  return ["", line("Room", "Game", "Players"), ...rows, ""];
}

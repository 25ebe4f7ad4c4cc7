import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import type { Client } from "../api/client.js";
import { liveGames } from "../follow/live-games.js";
import { Table } from "../follow/table.js";
import { printJson } from "../line/json-line.js";
import { narrate } from "../line/narrate.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, wantsScreen } from "./options.js";
import { type Visit, visit } from "./visit.js";

/** Adds `watch`. */
export function addWatchCommand(program: Command, environment: Environment): void {
  clientCommand(program, "watch [code]", "watch a room, or live games one after another", [
    "watch",
    "watch K7QX2M",
    "watch K7QX2M --json",
  ])
    .option("--json", "print each room message as a line of JSON")
    .action((code: string | undefined, options: CommonOptions) =>
      visit(options, environment, async (here, stopped) => {
        const client = await here.connect();
        here.output.say(here.describeServer(client));
        const room = code === undefined ? undefined : await client.watch(code);
        if (wantsScreen(options)) {
          return here.runScreen(client, room ? { type: "watch", code: room.code } : { type: "watchLive" }, stopped);
        }
        if (!room) return watchLiveGames(here, client);
        await new Promise<void>((resolve) => spectate(here, client, room, resolve));
      }),
    );
}

async function watchLiveGames(here: Visit, client: Client): Promise<void> {
  here.output.say("Waiting for a live game. Ctrl-C stops watching.");
  let table: Table | undefined;
  for await (const room of liveGames(client)) {
    table?.stop();
    table = spectate(here, client, room);
  }
}

function spectate(here: Visit, client: Client, room: RoomSnapshot, onClosed?: () => void): Table {
  const table = new Table(client, room, "spectator");
  here.output.say("", `Watching room ${plainText(room.code)}.`);
  table.follow((event) => {
    if (!here.options.json || event.type === "closed") here.output.say(...narrate(event));
    else if (event.type === "snapshot") printJson({ type: "room", room: event.room });
    if (event.type === "closed") onClosed?.();
  });
  return table;
}

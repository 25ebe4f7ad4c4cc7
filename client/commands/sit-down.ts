import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { Table } from "../follow/table.js";
import { Input } from "../line/input.js";
import { LineGame } from "../line/line-game.js";
import { patienceRunsOut } from "../line/patience.js";
import type { Environment } from "./environment.js";
import type { CommonOptions } from "./options.js";
import { type Visit, visit } from "./visit.js";

/** What `play`, `join` and `resume` share: take a seat in some way, play in it, and say how to come back. */
export function sitDown(
  options: CommonOptions,
  environment: Environment,
  takeSeat: (client: Client, visit: Visit) => Promise<RoomSnapshot>,
): Promise<void> {
  return visit(options, environment, async (here, stopped) => {
    const client = await here.connect();
    here.output.say(here.describeServer(client));
    const table = new Table(client, await takeSeat(client, here), "player");
    const { code } = table.room;
    here.output.say(
      `Room ${plainText(code)}. Watch it with: ${here.commandFor("watch", code)}`,
      ...here.reachingFromAfar(client),
      "Type help to see how to move.",
      "",
    );

    const input = new Input(process.stdin, process.stdin.isTTY === true);
    const resume = here.commandFor("resume", ...(options.name ? ["--name", options.name] : []));
    const abandoned = patienceRunsOut(client, () => input.hasEnded).then(() => {
      throw new Error(`${client.url} has not come back. When it does, carry on with: ${resume}`);
    });
    await Promise.race([new LineGame(table, input, here.output).run(), stopped, abandoned]);

    if (table.isClosed) return;
    here.output.say(table.room.game?.turn ? `Your seat is kept. Come back with: ${resume}` : "Thanks for playing.");
  });
}

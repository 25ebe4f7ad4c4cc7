import type { RoomOptions } from "@tictactoe/shared/protocol";
import type { PageConnection } from "../shell/connection.js";

/** Opens a room, and goes to it unless the person has gone to another page meanwhile. */
export async function startGame(connection: PageConnection, options: RoomOptions): Promise<void> {
  const from = location.hash;
  await connection.takeSeat(async (client) => {
    const { code } = await client.create(options);
    if (location.hash === from) location.hash = code;
    else await client.leave(code);
  });
}

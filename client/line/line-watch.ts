import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { FollowedRoom } from "../game/followed-room.js";
import { liveGames } from "../game/live-games.js";
import type { Output } from "../terminal/output.js";
import { narrate } from "./narrate.js";

/** Who is watching, and how what they see is printed. */
export interface Spectator {
  readonly client: Client;
  readonly output: Output;
  /** Print each snapshot as JSON, in place of the boards and the commentary. */
  readonly isJson: boolean;
}

/** Prints what happens in a room, until it closes. `room` is the reply to `watch`. */
export function watchRoom(spectator: Spectator, room: RoomSnapshot): Promise<void> {
  return new Promise((resolve) => startPrinting(spectator, room, resolve));
}

/** Prints one live game after another, for ever. */
export async function watchLiveGames(spectator: Spectator): Promise<void> {
  const { client, output } = spectator;
  output.say("Waiting for a live game. Ctrl-C stops watching.");
  let followed: FollowedRoom | undefined;
  const onAbandoned = (): void => {
    followed?.stop();
    output.say("", "Nobody is there any more. Waiting for a live game.");
  };
  for await (const room of liveGames(client, undefined, onAbandoned)) {
    followed?.stop();
    followed = startPrinting(spectator, room);
    // Do not move on to further games while the output is not being read.
    await output.ready();
  }
}

function startPrinting({ client, output, isJson }: Spectator, room: RoomSnapshot, onClosed?: () => void): FollowedRoom {
  const followed = new FollowedRoom(client, room, "spectator");
  output.say("", `Watching room ${plainText(room.code)}.`);
  let printedVersion: number | undefined;
  followed.follow((event) => {
    if (!isJson || event.type === "closed") output.say(...narrate(event, output));
    else if (event.type === "snapshot" && event.room.version !== printedVersion) {
      printedVersion = event.room.version;
      output.json({ type: "room", room: event.room });
    }
    if (event.type === "closed") onClosed?.();
  }, output);
  return followed;
}

import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { pollOwnRooms } from "../../../game/own-rooms-poll.js";
import { mayResume, symbolToPlay } from "../../../game/viewpoint.js";
import { opponentOf, turnOf } from "../../../text/own-games.js";
import { boardNameOf } from "../../../text/room.js";

/** The games that the player can go back to; nothing if there are none. */
export function UnfinishedGames({ client }: { readonly client: Client }): JSX.Element | null {
  const [rooms, setRooms] = useState<RoomSnapshot[]>([]);
  useEffect(() => pollOwnRooms(client, setRooms), [client]);
  const seats = rooms.map((room) => ({ room, playerId: client.player.id })).filter(mayResume);
  if (seats.length === 0) return null;
  return (
    <section class="unfinished stack">
      <h2>Unfinished games</h2>
      <ul class="list">
        {seats.map((seat) => (
          <li key={seat.room.code}>
            <a href={`#${seat.room.code}`}>
              <span>
                <b>{opponentOf(seat)}</b> <span class="dim">{boardNameOf(seat.room.rules)}</span>
              </span>{" "}
              <span class={`turn mono ${symbolToPlay(seat) ? "good" : "dim"}`}>{turnOf(seat)}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

import type { Pairing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { matchUp, progressOf } from "../../../text/room.js";
import { MiniBoard } from "../../board/mini-board.js";
import { PlayerNames } from "../../board/player-names.js";
import { useRoom } from "../room/use-room.js";

const MOST_SHOWN = 6;
const TICK_MS = 1000;
/** A finished game keeps its place for at least this many ticks. */
const LINGER_TICKS = 3;

/** A place for a board: its room, and for how many ticks that game has been over. */
interface Slot {
  readonly room: string;
  readonly ticksOver: number;
}

/** Some of the games in play. Only those are followed, and each keeps its place until a while after it has ended. */
export function LiveBoards({ client, tournament }: { client: Client; tournament: TournamentSnapshot }): JSX.Element {
  const latest = useRef(tournament);
  latest.current = tournament;
  const [slots, setSlots] = useState(() => nextSlots([], tournament));
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setSlots((now) => nextSlots(now, latest.current)), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  if (slots.length === 0) return <p class="dim">No game is in play. One begins when two entrants are ready.</p>;
  return (
    <ul class="lobby-games live-boards">
      {slots.map(({ room }, index) => (
        <LiveBoard key={index} client={client} tournament={tournament.code} code={room} />
      ))}
    </ul>
  );
}

function nextSlots(
  slots: readonly Slot[],
  { playing, standings, concurrency = MOST_SHOWN }: TournamentSnapshot,
): Slot[] {
  const unshown: Pairing[] = playing.filter(({ room }) => !slots.some((slot) => slot.room === room));
  const kept = slots.map(({ room, ticksOver }) => {
    const next = ticksOver >= LINGER_TICKS ? unshown.shift() : undefined;
    if (next) return { room: next.room, ticksOver: 0 };
    return { room, ticksOver: playing.some((each) => each.room === room) ? 0 : ticksOver + 1 };
  });
  const most = Math.min(MOST_SHOWN, concurrency, Math.floor(standings.length / 2));
  return [...kept, ...unshown.map(({ room }) => ({ room, ticksOver: 0 }))].slice(0, most);
}

function LiveBoard({ client, tournament, code }: { client: Client; tournament: string; code: string }): JSX.Element {
  const room = useRoom(client, code).view?.room;
  const game = room?.game;
  return (
    <li>
      {game && (
        <a class="card" href={game.turn ? `#${tournament}/${room.code}` : `#game/${game.id}`}>
          <MiniBoard game={game} label={matchUp(room)} />
          <PlayerNames of={room} />
          <span class="lobby-facts dim mono">
            <span class={game.turn ? "live good" : undefined}>{progressOf(game)}</span>
          </span>
        </a>
      )}
    </li>
  );
}

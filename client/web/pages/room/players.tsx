import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { absentSymbols } from "../../../game/presence.js";
import { readClock } from "../../../game/turn-clock.js";
import { soleOwnSymbol } from "../../../game/viewpoint.js";
import { minutesAndSeconds } from "../../../text/numbers.js";
import { nameOf } from "../../../text/room.js";
import { Mark } from "../../board/mark.js";
import { useNow } from "../../parts/use-now.js";
import type { RoomView } from "./use-room.js";

/** Both players, with their wins and the clock of the one to move. */
export function Players({ view, isOnline }: { readonly view: RoomView; readonly isOnline: boolean }): JSX.Element {
  const { room, turnEndsAt } = view;
  return (
    <ul class="players" aria-label="Players">
      {SYMBOLS.map((symbol) => {
        const isToMove = room.game?.turn === symbol;
        return (
          <li key={symbol} class={`player ${symbol.toLowerCase()} ${isToMove ? "to-move" : ""}`}>
            <svg viewBox="0.15 0.15 0.7 0.7" role="img" aria-label={symbol}>
              <Mark symbol={symbol} cell={{ row: 0, col: 0 }} />
            </svg>
            <b class="name">{nameOf(room, symbol)}</b>
            <b class="wins">
              <span class="unseen">Wins: </span>
              {room.players[symbol]?.wins ?? 0}
            </b>
            <About view={view} symbol={symbol} />
            {isToMove && turnEndsAt !== undefined && <Clock endsAt={turnEndsAt} room={room} isOnline={isOnline} />}
          </li>
        );
      })}
    </ul>
  );
}

function About({ view, symbol }: { view: RoomView; symbol: PlayerSymbol }): JSX.Element {
  if (absentSymbols(view).includes(symbol)) return <span class="about warn">not connected</span>;
  const about = soleOwnSymbol(view) === symbol ? "you" : view.room.players[symbol]?.level;
  return <span class="about dim">{about && plainText(about)}</span>;
}

function Clock({ room, endsAt, isOnline }: { room: RoomSnapshot; endsAt: number; isOnline: boolean }): JSX.Element {
  const { seconds, share, isLow } = readClock(room, endsAt - useNow(), isOnline);
  return (
    <span class={`clock ${isLow ? "low" : ""}`} role="timer">
      {minutesAndSeconds(seconds)}
      <i style={{ transform: `scaleX(${share})` }} />
    </span>
  );
}

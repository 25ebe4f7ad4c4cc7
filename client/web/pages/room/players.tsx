import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { LOW_TIME_SECONDS } from "../../../game/pace.js";
import { isAway } from "../../../game/presence.js";
import { otherSymbols, soleOwnSymbol } from "../../../game/viewpoint.js";
import { nameOf } from "../../../text/room.js";
import { minutesAndSeconds } from "../../../text/viewpoint.js";
import { Mark } from "../../board/mark.js";
import { useNow } from "../../parts/use-now.js";
import type { RoomView } from "./use-room.js";

/** Both players, with their wins and the clock of the one to move. */
export function Players({ view, isOnline }: { readonly view: RoomView; readonly isOnline: boolean }): JSX.Element {
  const { room, turnEndsAt } = view;
  // Each side's first move has the extra time.
  const extraSeconds = (room.game?.moves.length ?? 0) < 2 ? (room.startSeconds ?? 0) : 0;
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
            {isToMove && turnEndsAt !== undefined && (
              <Clock endsAt={turnEndsAt} turnSeconds={(room.turnSeconds ?? 1) + extraSeconds} isKnown={isOnline} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function About({ view, symbol }: { view: RoomView; symbol: PlayerSymbol }): JSX.Element {
  const hasLeft = otherSymbols(view).includes(symbol) && isAway(view.presence, view.room, symbol);
  if (hasLeft) return <span class="about warn">not connected</span>;
  const about = soleOwnSymbol(view) === symbol ? "you" : view.room.players[symbol]?.level;
  return <span class="about dim">{about && plainText(about)}</span>;
}

/** Without the server there is no telling how the clock stands: it gives time back after an outage. */
function Clock({
  endsAt,
  turnSeconds,
  isKnown,
}: {
  endsAt: number;
  turnSeconds: number;
  isKnown: boolean;
}): JSX.Element {
  const msLeft = Math.max(0, endsAt - useNow());
  const seconds = Math.ceil(msLeft / 1000);
  const share = isKnown ? Math.min(1, msLeft / (1000 * turnSeconds)) : 0;
  return (
    <span class={`clock ${isKnown && seconds <= LOW_TIME_SECONDS ? "low" : ""}`} role="timer">
      {isKnown ? minutesAndSeconds(seconds) : "-:--"}
      <i style={{ transform: `scaleX(${share})` }} />
    </span>
  );
}

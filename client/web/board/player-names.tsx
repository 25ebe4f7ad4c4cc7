import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { nameOf } from "../../text/room.js";

/** Who has X and who has O, one a line, to stand beside a board. */
export function PlayerNames({ of }: { readonly of: Pick<RoomSnapshot, "players"> }): JSX.Element {
  return (
    <span class="board-players">
      {SYMBOLS.map((symbol) => (
        <span key={symbol}>
          <b class={`mono board-${symbol}`}>{symbol}</b> <bdi>{nameOf(of, symbol)}</bdi>{" "}
          <small class="dim">{plainText(of.players[symbol]?.level ?? "")}</small>
        </span>
      ))}
    </span>
  );
}

import type { JSX } from "preact";
import { mayEnter } from "../../../game/tournament.js";
import { minutesAndSeconds } from "../../../text/numbers.js";
import { useNow } from "../../parts/use-now.js";
import type { TournamentView } from "./use-tournament.js";

/** A running arena's time left; nothing for a round-robin. */
export function TimeLeft({ view: { tournament, endsAt } }: { readonly view: TournamentView }): JSX.Element | null {
  const now = useNow();
  if (endsAt === undefined || tournament.state === "open" || !mayEnter(tournament)) return null;
  return (
    <b class="time-left mono" role="timer">
      {minutesAndSeconds(Math.max(0, Math.ceil((endsAt - now) / 1000)))} <small class="dim">left</small>
    </b>
  );
}

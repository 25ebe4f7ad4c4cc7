import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { minutesAndSeconds } from "../../../text/phrases.js";
import { pointsOf } from "../../../text/tournament.js";
import { mayEnter } from "../../../view-models/followed-tournament.js";
import { useNow } from "../../shell/page.js";
import type { TournamentView } from "./use-tournament.js";

const COLUMNS = [
  ["wins", "Wins"],
  ["draws", "Draws"],
  ["losses", "Losses"],
  ["faults", "Faults"],
] as const;

interface StandingsProps {
  readonly tournament: TournamentSnapshot;
  readonly playerId: string;
  /** How many rows are shown, beside the viewer's own, until all are asked for. */
  readonly most: number;
}

/** The standings as a table. It has a column for faults only if there have been any. */
export function Standings({ tournament: { standings, played }, playerId, most }: StandingsProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const rows = standings.filter(({ id }, index) => showsAll || index < most || id === playerId);
  const columns = COLUMNS.filter(([key]) => key !== "faults" || standings.some(({ faults }) => faults > 0));
  return (
    <>
      <table class="standings" aria-label="Standings">
        <thead>
          <tr>
            <Heading short="#" full="Rank" />
            <th scope="col">Name</th>
            <Heading short="Pts" full="Points" />
            {columns.map(([key, full]) => (
              <Heading key={key} short={full.charAt(0)} full={full} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} aria-current={row.id === playerId || undefined}>
              <td class={row.rank === 1 && played > 0 ? "good" : "dim"}>{row.rank}</td>
              <th scope="row">
                <bdi>{plainText(row.name)}</bdi> <small class="dim">{noteOn(row, playerId)}</small>
              </th>
              <td>{pointsOf(row)}</td>
              {columns.map(([key]) => (
                <td key={key} class={key === "faults" && row.faults > 0 ? "bad" : "dim"}>
                  {row[key]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length < standings.length && (
        <button type="button" class="quiet more" onClick={() => setShowsAll(true)}>
          Show all {standings.length}
        </button>
      )}
    </>
  );
}

function Heading({ short, full }: { short: string; full: string }): JSX.Element {
  return (
    <th scope="col" title={full}>
      <span aria-hidden="true">{short}</span>
      <span class="unseen">{full}</span>
    </th>
  );
}

function noteOn({ id, withdrawn }: Standing, playerId: string): string {
  if (withdrawn) return "withdrawn";
  return id === playerId ? "you" : "";
}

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

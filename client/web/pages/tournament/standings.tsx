// The tables of a tournament's results, and of a season's.
import { isTournamentCode, type Standing, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText, quote } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { seasonCsv, standingsCsv } from "../../../text/csv.js";
import { countsIn, entrantNoteOf, pointsOf, standingsNotesOf, unfinishedIn } from "../../../text/tournament.js";
import { type Season, seasonOf } from "../../../view-models/season.js";
import { lookAt } from "../../../view-models/standings.js";
import { Field } from "../../parts/fields.js";
import { Failure, Headings } from "../../parts/notices.js";
import { type PageProps, useLoaded, useNow, useTitle } from "../../shell/page.js";

/** As many large rows as a projector shows without scrolling. */
export const MOST_ROWS = 10;
/** The same for small rows, in two columns. */
const MOST_PROJECTED = 32;
/** How long each part of a longer list is shown. */
const TURN_MS = 8000;
/** `tournament.css` has the same width. */
const PROJECTOR = "(min-width: 64rem)";

interface StandingsProps {
  readonly tournament: TournamentSnapshot;
  readonly playerId: string;
}

/** The first `most` rows and the viewer's own, or else the tables that are given, until all are asked for. */
export function Standings(props: StandingsProps & { most: number; tables?: Standing[][] }): JSX.Element {
  const { tournament, playerId, most, tables } = props;
  const { standings } = tournament;
  const [showsAll, setShowsAll] = useState(false);
  const some = tables ?? [standings.filter(({ id }, index) => index < most || id === playerId)];
  return (
    <>
      <div class="tables">
        {(showsAll ? [standings] : some).map((rows, index) => (
          <StandingsTable key={index} {...props} rows={rows} />
        ))}
      </div>
      {!showsAll && some.flat().length < standings.length && (
        <button type="button" class="quiet more" onClick={() => setShowsAll(true)}>
          Show all {standings.length}
        </button>
      )}
    </>
  );
}

/** The standings with their explanation and download. A projector shows everybody: in two columns, and then in turn. */
export function FullStandings(props: StandingsProps): JSX.Element {
  const { tournament } = props;
  const { code, standings } = tournament;
  const turn = Math.floor(useNow() / TURN_MS) % Math.ceil(standings.length / MOST_PROJECTED);
  const rows = standings.slice(turn * MOST_PROJECTED, (turn + 1) * MOST_PROJECTED);
  const half = Math.ceil(Math.min(standings.length, MOST_PROJECTED) / 2);
  const halves = [rows.slice(0, half), rows.slice(half)].filter(({ length }) => length > 0);
  const isProjected = standings.length > MOST_ROWS && matchMedia(PROJECTOR).matches;
  return (
    <>
      <div class="card stack">
        <Standings {...props} most={MOST_ROWS} tables={isProjected ? halves : undefined} />
      </div>
      <small class="dim">{standingsNotesOf(tournament).join(" ")}</small>
      <Download name={`${code}.csv`} csv={() => standingsCsv(tournament)} />
    </>
  );
}

function StandingsTable({ tournament, playerId, rows }: StandingsProps & { readonly rows: Standing[] }): JSX.Element {
  const { standings, played } = tournament;
  const columns = countsIn(standings);
  const counts = columns.map(([, short, full]) => shortened(short, full));
  return (
    <table class="standings" aria-label="Standings">
      <Headings of={[shortened("#", "Rank"), "Name", shortened("Pts", "Points"), ...counts]} />
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} aria-current={row.id === playerId || undefined}>
            <td class={row.rank === 1 && played > 0 ? "good" : "dim"}>{row.rank}</td>
            <th scope="row">
              <span class="entrant">
                <bdi>{plainText(row.name)}</bdi>{" "}
                <small class={row.away && !row.done ? "warn" : "dim"}>
                  {row.id === playerId && !row.withdrawn ? "you" : entrantNoteOf(row)}
                </small>
              </span>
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
  );
}

function shortened(short: string, full: string): JSX.Element {
  return (
    <span title={full}>
      <span aria-hidden="true">{short}</span>
      <span class="unseen">{full}</span>
    </span>
  );
}

/** Saves results as a file. */
function Download({ name, csv }: { readonly name: string; csv(): string }): JSX.Element {
  const save = (): void => {
    const href = `data:text/csv;charset=utf-8,${encodeURIComponent(csv())}`;
    Object.assign(document.createElement("a"), { href, download: name }).click();
  };
  return (
    <div class="actions">
      <button type="button" onClick={save}>
        Download results
      </button>
    </div>
  );
}

/** One table over the tournaments that the address names. It suggests those that this browser knows. */
export function SeasonPage({ client, id, profile }: PageProps): JSX.Element {
  useTitle("Season");
  const codes = codesIn(id);
  const known = profile.tournaments.map(({ code }) => code).reverse();
  const [suggested] = useState((id ? codes : known).join(" "));
  const [typed, setTyped] = useState(suggested);
  const wrong = codes.find((code) => !isTournamentCode(code));
  const load = async () =>
    id && !wrong ? seasonOf(await Promise.all(codes.map((code) => lookAt(client, code)))) : undefined;
  const { value: season, failure, reload } = useLoaded(load, [client]);
  const show = (event: Event): void => {
    event.preventDefault();
    location.hash = `results/${codesIn(typed).join("+")}`;
    reload();
  };
  return (
    <div class="season stack">
      <h1>Season</h1>
      <form class="entry" onSubmit={show}>
        <Field label="Tournament codes" required defaultValue={suggested} onValue={setTyped} />
        <button type="submit" class="primary">
          Show
        </button>
      </form>
      <Failure>
        {wrong ? `${quote(wrong)} is not a tournament's code, which is T and six more characters.` : failure}
      </Failure>
      {season && (
        <>
          <SeasonTable season={season} />
          <small class="dim">Points are joined by player, not by name. {unfinishedIn(season)}</small>
          <Download name="season.csv" csv={() => seasonCsv(season)} />
        </>
      )}
    </div>
  );
}

function codesIn(text: string): string[] {
  return [...new Set(text.toUpperCase().match(/[A-Z\d]+/g))];
}

function SeasonTable({ season: { events, standings } }: { readonly season: Season }): JSX.Element {
  const links = events.map(({ code, title }) => <a href={`#${code}`}>{plainText(title ?? code)}</a>);
  return (
    <div class="card">
      <table class="standings" aria-label="Season">
        <Headings of={["Rank", "Name", "Points", ...links]} />
        <tbody>
          {standings.map((row, place) => (
            <tr key={place}>
              <td class="dim">{row.rank}</td>
              <th scope="row">
                <bdi>{plainText(row.name)}</bdi>
              </th>
              <td>{pointsOf(row)}</td>
              {row.events.map((points, index) => (
                <td key={index}>{points === undefined ? "–" : pointsOf({ points })}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import { isTournamentCode } from "@tictactoe/shared/protocol";
import { plainText, quote } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { seasonCsv } from "../../../text/csv.js";
import { pointsOf, unfinishedIn } from "../../../text/tournament.js";
import { lookAt } from "../../../view-models/followed-tournament.js";
import { type Season, seasonOf } from "../../../view-models/season.js";
import { Failure } from "../../parts/notices.js";
import { type PageProps, useLoaded, useTitle } from "../../shell/page.js";
import { Download } from "./standings.js";

/** One table over the tournaments that the address names. It suggests those that this browser knows. */
export function SeasonPage({ client, id, profile }: PageProps): JSX.Element {
  useTitle("Season");
  const codes = codesIn(id);
  const known = profile.tournaments.map(({ code }) => code).reverse();
  const [typed, setTyped] = useState((id ? codes : known).join(" "));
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
        <label class="field">
          <span>Tournament codes</span>
          <input type="text" required value={typed} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
        </label>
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
  return (
    <div class="card">
      <table class="standings" aria-label="Season">
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Name</th>
            <th scope="col">Points</th>
            {events.map(({ code, title }) => (
              <th key={code} scope="col">
                <a href={`#${code}`}>{plainText(title ?? code)}</a>
              </th>
            ))}
          </tr>
        </thead>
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

import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { pageUrlOf, roomLink } from "../../../game/links.js";
import { mayEnter, partOf, standingOf } from "../../../game/tournament.js";
import { endingOf } from "../../../text/review.js";
import {
  awaitedOf,
  formatOf,
  outcomeOf,
  ownPartOf,
  pointCountOf,
  titleOf,
  tournamentProgressOf,
} from "../../../text/tournament.js";
import { ConfirmButton } from "../../parts/confirm-button.js";
import { Invitation } from "../../parts/invitation.js";
import { Failure } from "../../shell/notice.js";
import { useTitle } from "../../shell/page.js";
import { useAction, useLoaded } from "../../shell/requests.js";
import { EntryForm, ReadyButton } from "./entrant.js";
import { FinishedGames } from "./finished-games.js";
import { LiveBoards } from "./live-boards.js";
import { Standings } from "./standings.js";
import { TimeLeft } from "./time-left.js";
import type { TournamentProps } from "./use-tournament.js";
import { Withdrawal } from "./withdrawal.js";

/** As many rows as a projector shows without scrolling. */
const MOST_ROWS = 10;
const MOST_ON_PODIUM = 5;

/** A whole tournament, for a phone or a projector: the entrants or standings, beside the invitation, games or winners. */
export function Overview(props: TournamentProps): JSX.Element {
  const { client, view } = props;
  const { tournament } = view;
  const { code, state, played, total, organiser } = tournament;
  const { id } = client.player;
  const link = roomLink(pageUrlOf(client), code);
  useTitle(titleOf(tournament));
  return (
    <div class="tournament stack" data-state={state}>
      <header class="heading">
        <div>
          <h1>{titleOf(tournament)}</h1>
          <p class="dim">{formatOf(tournament)}</p>
        </div>
        <TimeLeft view={view} />
        {state === "running" && mayEnter(tournament) && (
          <p class="dim late-entry">
            Code <b class="code">{code}</b> <b class="mono">{link}</b>
          </p>
        )}
      </header>
      <OwnPart {...props} />
      <div class="tournament-columns">
        <section class="stack">
          <h2>{state === "finished" ? "Final standings" : tournamentProgressOf(tournament)}</h2>
          {state === "running" && total ? <progress aria-label="Games played" value={played} max={total} /> : null}
          {state === "open" ? (
            <Entrants tournament={tournament} playerId={id} />
          ) : (
            <div class="card stack">
              <Standings tournament={tournament} playerId={id} most={MOST_ROWS} />
            </div>
          )}
        </section>
        <section class="stack">
          <h2>{state === "open" ? "To enter" : state === "running" ? "Games in play" : "Winners"}</h2>
          {state === "open" && <Invitation link={link} code={code} />}
          {state === "running" && <LiveBoards client={client} tournament={tournament} />}
          {state === "finished" && <Podium tournament={tournament} />}
        </section>
      </div>
      <div class="tournament-bar">
        <Withdrawal {...props} />
        {organiser === id && mayEnter(tournament) && !standingOf(tournament, id) && <EntryForm {...props} />}
      </div>
      {played > 0 && <FinishedGames key={state} client={client} tournament={tournament} />}
    </div>
  );
}

/** Where the viewer stands, and what they can do next. */
function OwnPart(props: TournamentProps): JSX.Element {
  const { client, view } = props;
  const { tournament } = view;
  const { code, state, organiser } = tournament;
  const { id } = client.player;
  const part = partOf(tournament, id);
  const action = useAction();
  const start = (): void => action.run(() => client.tournaments.start(code));
  // A game may have ended, and its room closed, while the phone was locked.
  const loadLast = async () => (part === "resting" ? (await client.history({ limit: 1 })).games[0] : undefined);
  const { value: last } = useLoaded(loadLast, [client, part]);
  const news =
    last?.tournament === code ? `Your last result: ${endingOf(last)}` : state === "finished" && outcomeOf(tournament);
  return (
    <div class="tournament-bar card">
      <p role="status">
        {news} {ownPartOf(tournament, id)} <span class="warn">{awaitedOf(tournament, id)}</span>
      </p>
      {part === "spectator" && organiser !== id && <EntryForm {...props} />}
      <div class="actions">
        {part === "resting" && <ReadyButton onClick={() => action.run(view.ready)} />}
        {organiser === id &&
          state === "open" &&
          (tournament.standings.length < 2 ? (
            <ConfirmButton label="Start" question="A game needs two entrants. Start anyway?" onConfirm={start} />
          ) : (
            <button type="button" class="primary" onClick={start}>
              Start
            </button>
          ))}
        {organiser === id && mayEnter(tournament) && (
          <ConfirmButton
            label="Finish"
            question="Finish the tournament? No new game will begin."
            onConfirm={() => action.run(() => client.tournaments.finish(code))}
          />
        )}
      </div>
      <Failure>{action.failure}</Failure>
    </div>
  );
}

function Entrants({ tournament, playerId }: { tournament: TournamentSnapshot; playerId: string }): JSX.Element {
  const { standings } = tournament;
  return (
    <ul class={`entrants ${standings.length > MOST_ROWS ? "many" : ""}`} aria-label="Entrants">
      {standings.map(({ id, name }) => (
        <li key={id} aria-current={id === playerId || undefined}>
          <bdi>{plainText(name)}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** The first three places. */
function Podium({ tournament: { standings, played } }: { tournament: TournamentSnapshot }): JSX.Element {
  const placed = standings.filter(({ rank }) => rank <= 3);
  if (played === 0) return <p class="dim">No game was played.</p>;
  return (
    <ul class="podium stack">
      {placed.slice(0, MOST_ON_PODIUM).map((row) => (
        <li key={row.id} class="card" data-rank={row.rank}>
          <b class="mono">{row.rank}</b> <bdi>{plainText(row.name)}</bdi>{" "}
          <small class="mono">{pointCountOf(row)}</small>
        </li>
      ))}
      {placed.length > MOST_ON_PODIUM && <li class="dim">and {placed.length - MOST_ON_PODIUM} more</li>}
    </ul>
  );
}

import { MAX_ENTRANTS, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { endingOf } from "../../../text/review.js";
import { matchUp, progressOf } from "../../../text/room.js";
import {
  awaitedOf,
  countdownOf,
  entrantNoteOf,
  formatOf,
  namesakeNoteOf,
  outcomeOf,
  ownPartOf,
  pointCountOf,
  titleOf,
  tournamentProgressOf,
} from "../../../text/tournament.js";
import { isThisComputer, pageUrlOf, roomLink } from "../../../view-models/links.js";
import { LiveBoards, mostGamesAtOnce } from "../../../view-models/live-boards.js";
import { offered } from "../../../view-models/model.js";
import { mayEnter, podiumOf, replacementsFor, standingOf } from "../../../view-models/standings.js";
import { MiniBoard, PlayerNames } from "../../board/picture.js";
import { ActionButtons, usePerformer } from "../../parts/actions.js";
import { EntrantSelect, SeatForm, useEntrantChoice } from "../../parts/fields.js";
import { Invitation, OtherDevice, QrCode } from "../../parts/invitation.js";
import { Failure, Notice } from "../../parts/notices.js";
import { useLoaded, useModel, useNow, useTitle } from "../../shell/page.js";
import { FinishedGames } from "./finished-games.js";
import { FullStandings, MOST_ROWS } from "./standings.js";
import type { TournamentProps, TournamentView } from "./use-tournament.js";

const MOST_ON_PODIUM = 5;
const MOST_BOARDS = 6;

/** A whole tournament, for a phone or a projector: the entrants or standings, beside the invitation, games or winners. */
export function Overview(props: TournamentProps): JSX.Element {
  const { client, view } = props;
  const { tournament } = view;
  const { code, state, played, total, organiser, standings } = tournament;
  const { id } = client.player;
  const link = roomLink(pageUrlOf(client), code);
  useTitle(titleOf(tournament));
  if (tournament.cancelled) return <Notice title={titleOf(tournament)}>{tournamentProgressOf(tournament)}</Notice>;
  return (
    <div class={`tournament stack ${standings.length > MOST_ROWS ? "many" : ""}`} data-state={state}>
      <header class="heading">
        <div>
          <h1>{titleOf(tournament)}</h1>
          <p class="dim">{formatOf(tournament)}</p>
        </div>
        <TimeLeft view={view} />
        {mayEnter(tournament) && (
          <p class="dim late-entry" translate={false}>
            Code <b class="code">{code}</b> <b class="mono">{link}</b>
          </p>
        )}
      </header>
      <OwnPart {...props} />
      <div class="tournament-columns">
        <section class="stack">
          <h2>{state === "finished" ? "Final standings" : tournamentProgressOf(tournament, id)}</h2>
          {state === "running" && total ? <progress aria-label="Games played" value={played} max={total} /> : null}
          {state === "open" ? (
            <Entrants tournament={tournament} playerId={id} />
          ) : (
            <FullStandings tournament={tournament} playerId={id} />
          )}
        </section>
        <section class="stack">
          <h2>{state === "open" ? "To enter" : state === "running" ? "Games in play" : "Winners"}</h2>
          {state === "open" && <Invitation link={link} code={code} />}
          {state === "running" && <GamesInPlay view={view} />}
          {state === "finished" && <Podium tournament={tournament} />}
        </section>
        {state === "running" && mayEnter(tournament) && !isThisComputer(link) && (
          <section class="stack late-qr">
            <h2>To enter late</h2>
            <QrCode text={link} />
          </section>
        )}
      </div>
      <div class="tournament-bar">
        <EntrantActions {...props} />
        {organiser === id && mayEnter(tournament) && !standingOf(tournament, id) && <EntryForm {...props} />}
      </div>
      {(organiser === id || standingOf(tournament, id)) && state !== "finished" && <OtherDevice {...props} />}
      {played > 0 && <FinishedGames key={state} client={client} tournament={tournament} />}
    </div>
  );
}

/** A running arena's time left, or how long a Swiss still waits. */
export function TimeLeft({ view }: { readonly view: TournamentView }): JSX.Element | null {
  const [time, words] = countdownOf(view, useNow()) ?? [];
  return time ? (
    <b class="time-left mono" role="timer">
      {time} <small class="dim">{words}</small>
    </b>
  ) : null;
}

/** Where the viewer stands, and what they can do next. */
function OwnPart(props: TournamentProps): JSX.Element {
  const { client, view } = props;
  const { tournament, part, model } = view;
  const { code, state, organiser } = tournament;
  const { id } = client.player;
  const performer = usePerformer(props);
  // A game may have ended, and its room closed, while the phone was locked.
  const loadLast = async () => (part === "resting" ? (await client.history({ limit: 1 })).games[0] : undefined);
  const { value: last } = useLoaded(loadLast, [client, part]);
  const news =
    last?.tournament === code ? `Your last result: ${endingOf(last)}` : state === "finished" && outcomeOf(tournament);
  const namesake = namesakeNoteOf(tournament, id, props.profile.name);
  return (
    <div class="tournament-bar card">
      <p role="status">
        {news} {ownPartOf(tournament, id)} <span class="warn">{awaitedOf(tournament, id)}</span>
      </p>
      {part === "spectator" && organiser !== id && <EntryForm {...props} />}
      <div class="actions">
        {/* Entering needs a name, so it has a form. */}
        <ActionButtons actions={model.actions.filter((action) => action.id !== "enter")} performer={performer} />
      </div>
      {namesake && <p class="warn">{namesake}</p>}
      <Failure>{performer.failure}</Failure>
    </div>
  );
}

function Entrants({ tournament, playerId }: { tournament: TournamentSnapshot; playerId: string }): JSX.Element {
  const { standings } = tournament;
  return (
    <ul class={`entrants ${standings.length > MOST_ROWS ? "many" : ""}`} aria-label="Entrants">
      {standings.map((row) => (
        <li key={row.id} aria-current={row.id === playerId || undefined}>
          <bdi>{plainText(row.name)}</bdi> <small class="warn">{entrantNoteOf(row)}</small>
        </li>
      ))}
    </ul>
  );
}

/** The first three places. */
function Podium({ tournament }: { tournament: TournamentSnapshot }): JSX.Element {
  const placed = podiumOf(tournament);
  if (placed.length === 0) return <p class="dim">No game was played.</p>;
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

/** Offers a place, or says why there is none. */
function EntryForm(props: TournamentProps): JSX.Element {
  const { tournament } = props.view;
  const { format, standings } = tournament;
  const most = MAX_ENTRANTS[format === "arena" || format === "swiss" ? format : "round-robin"];
  if (mayEnter(tournament) && standings.length < most) return <SeatForm {...props} code={tournament.code} />;
  return (
    <p class="dim">
      This tournament {mayEnter(tournament) ? "is full" : "takes no more entries"}. <a href="#/">Start a game</a>
    </p>
  );
}

/** What the organiser can do about anybody, and an entrant about themselves. */
function EntrantActions(props: TournamentProps): JSX.Element | null {
  const { client, view } = props;
  const { organiser, standings } = view.tournament;
  const performer = usePerformer(props);
  const isOrganiser = organiser === client.player.id;
  const entrants = standings.filter(({ withdrawn }) => !withdrawn);
  const leaver = useEntrantChoice(entrants);
  const entrant = isOrganiser ? leaver.chosen : entrants.find(({ id }) => id === client.player.id);
  const successor = useEntrantChoice(entrant ? replacementsFor(view.tournament, entrant) : []);
  const actions = offered([view.model.withdrawal(entrant)]);
  if (actions.length === 0 || entrants.length === 0) return null;
  return (
    <div class="actions">
      {isOrganiser && <EntrantSelect {...leaver} label="Entrant to withdraw or replace" none="Choose an entrant" />}
      <ActionButtons key={entrant?.id} actions={actions} performer={performer} />
      {isOrganiser && <EntrantSelect {...successor} label="Who takes their place" none="Their new device" />}
      <ActionButtons actions={[view.model.replacement(entrant, successor.chosen)]} performer={performer} />
      <Failure>{performer.failure}</Failure>
    </div>
  );
}

/** Some of the games in play, as small boards. */
function GamesInPlay({ view: { model, tournament } }: { view: TournamentView }): JSX.Element {
  const isOpen = (code: string): boolean => location.hash.toUpperCase().endsWith(`/${code}`);
  const boards = useMemo(() => new LiveBoards(model, isOpen), [model]);
  const { rooms } = useModel(boards);
  const count = Math.min(MOST_BOARDS, mostGamesAtOnce(tournament));
  useLayoutEffect(() => boards.show(count), [boards, count]);
  // A layout effect ends before the next page's effects begin, so the rooms are left before that page opens one.
  useLayoutEffect(() => () => boards.show(0), [boards]);
  if (rooms.length === 0 && tournament.playing.length === 0)
    return <p class="dim">No game is in play. One begins when two entrants are ready.</p>;
  return (
    <ul class="lobby-games live-boards">
      {rooms.map((room, index) => (
        <li key={index}>
          {room.game && (
            <a class="card" href={room.game.turn ? `#${tournament.code}/${room.code}` : `#game/${room.game.id}`}>
              <MiniBoard game={room.game} label={matchUp(room)} />
              <PlayerNames of={room} />
              <span class="lobby-facts dim mono">
                <span class={room.game.turn ? "live good" : undefined}>{progressOf(room.game)}</span>
              </span>
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}

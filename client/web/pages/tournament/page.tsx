import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { sleep } from "../../../api/async.js";
import { closeReasonOf, describeRules } from "../../../text/room.js";
import { namesakeNoteOf, ownPartOf, titleOf, tournamentProgressOf } from "../../../text/tournament.js";
import { pairingOf } from "../../../view-models/standings.js";
import { NOBODY_AWAY, ownSymbols } from "../../../view-models/viewpoint.js";
import { ActionButtons, usePerformer } from "../../parts/actions.js";
import { Failure, Loading, Notice } from "../../parts/notices.js";
import { type PageProps, useLoaded } from "../../shell/page.js";
import { Game } from "../room/game.js";
import { useRoom } from "../room/use-room.js";
import { Overview, TimeLeft } from "./overview.js";
import { Standings } from "./standings.js";
import { type TournamentProps, useTournament } from "./use-tournament.js";

/** The tournament that the address names: the viewer's own game, one that they chose to watch, or else the whole. */
export function TournamentPage(props: PageProps): JSX.Element {
  const code = props.id.toUpperCase();
  const { view, failure } = useTournament(props, code);
  const ownRoom = view?.ownRoom;
  useWakeLock(view !== undefined && view.tournament.state !== "finished");
  useEffect(() => {
    if (ownRoom && props.detail) location.replace(`#${code}`);
  }, [ownRoom, props.detail]);

  if (failure) return <Notice title="Cannot open that tournament">{failure}</Notice>;
  if (!view) return <Loading />;
  const room = ownRoom ?? props.detail?.toUpperCase();
  return room ? <TournamentGame key={room} {...props} view={view} code={room} /> : <Overview {...props} view={view} />;
}

/** Keeps the screen on, since nobody is paired from a locked phone. Browsers allow it only over HTTPS or on `localhost`. */
function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted || !("wakeLock" in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser releases the lock whenever the page is hidden, and may refuse it to save power.
    const ask = (): void => {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => undefined);
    };
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      document.removeEventListener("visibilitychange", ask);
      void lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}

/** How many of the leaders are listed beside a game. */
const LEADERS = 5;
/** How long a player may take to reach a new game's room before they are said to have left. */
const ARRIVAL_MS = 3000;

/** One game of a tournament, with the standings beside it. It stays on show after its room has closed. */
function TournamentGame(props: TournamentProps & { readonly code: string }): JSX.Element {
  const { client, view, code, detail } = props;
  const { tournament } = view;
  const { view: seen, failure } = useRoom(props, code);
  const game = seen?.room.game;
  const back = (): void => {
    view.model.putAway(code);
    if (detail) location.replace(`#${tournament.code}`);
  };
  const performer = usePerformer(props, back);
  const cutShortBy = game?.turn && seen?.closeReason;
  // The room may have closed while the page could not see it.
  const isGone = Boolean(failure || (seen && !game) || (cutShortBy && cutShortBy !== "removed"));
  const isOwed = pairingOf(tournament, client.player.id)?.room === code;
  useEffect(() => {
    if (isGone && !isOwed) back();
  }, [isGone, isOwed]);
  const { value: isArrivalOver } = useLoaded(() => sleep(ARRIVAL_MS).then(() => true), []);

  if (failure && isOwed) return <Failure>{failure}</Failure>;
  if (!seen || !game) return <Loading />;
  const isPlayer = ownSymbols(seen).length > 0;
  const ready = view.model.actions.filter(({ id }) => id === "ready" && isPlayer);
  const controls = (
    <>
      {isPlayer && view.part === "done" && <p>{ownPartOf(tournament, client.player.id)}</p>}
      <ActionButtons actions={ready} performer={performer} />
      <button type="button" class={ready.length > 0 ? undefined : "primary"} onClick={back}>
        {tournament.state === "finished" ? "Results" : "Tournament"}
      </button>
    </>
  );
  if (cutShortBy === "removed") {
    return (
      <Notice title="Game closed" actions={controls}>
        {closeReasonOf(cutShortBy, undefined, true)} The game does not count. {performer.failure}
      </Notice>
    );
  }
  const namesake = namesakeNoteOf(tournament, client.player.id, props.profile.name);
  const details = (
    <>
      {isPlayer && namesake && <p class="warn">{namesake}</p>}
      <Failure>{performer.failure}</Failure>
      <div class="heading">
        <h2>{titleOf(tournament)}</h2>
        <TimeLeft view={view} />
      </div>
      <Standings tournament={tournament} playerId={client.player.id} most={LEADERS} />
      <small class="dim">
        {describeRules(tournament.rules)}. {tournamentProgressOf(tournament)}
      </small>
    </>
  );
  // The players reach the room one after the other, and leave it when the game ends. Then it closes. None of it is news.
  const isUnderWay = game.turn && game.moves.length >= 2;
  const presence = game.turn && isArrivalOver ? seen.presence : NOBODY_AWAY;
  const shown = isUnderWay ? seen : { ...seen, closeReason: undefined, presence, returned: [] };
  const isPlaying = isPlayer && game.turn;
  return <Game {...props} view={shown} game={game} controls={isPlaying ? undefined : controls} details={details} />;
}

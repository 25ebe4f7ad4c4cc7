import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { NOBODY_AWAY } from "../../../game/presence.js";
import { mayEnter, pairingOf, standingOf } from "../../../game/tournament.js";
import { ownSymbols } from "../../../game/viewpoint.js";
import { closeReasonOf, describeRules } from "../../../text/room.js";
import { titleOf, tournamentProgressOf } from "../../../text/tournament.js";
import { Failure, Loading } from "../../shell/notice.js";
import { useAction } from "../../shell/requests.js";
import { Game } from "../room/game.js";
import { useRoom } from "../room/use-room.js";
import { ReadyButton } from "./entrant.js";
import { Standings } from "./standings.js";
import { TimeLeft } from "./time-left.js";
import type { TournamentProps } from "./use-tournament.js";

/** How many of the leaders are listed beside a game. */
const LEADERS = 5;
/** How long a player may take to reach a new game's room before they are said to have left. */
const ARRIVAL_MS = 3000;

/** One game of a tournament, with the standings beside it. It stays on show after its room has closed. */
export function TournamentGame(props: TournamentProps & { readonly code: string }): JSX.Element {
  const { client, view, code, detail } = props;
  const { tournament } = view;
  const { view: seen, failure } = useRoom(client, code);
  const action = useAction();
  const game = seen?.room.game;
  const back = (): void => {
    view.leaveRoom();
    if (detail) location.replace(`#${tournament.code}`);
  };
  const cutShortBy = game?.turn && seen?.closeReason;
  // The room may have closed while the page could not see it.
  const isGone = Boolean(failure || (seen && !game) || (cutShortBy && cutShortBy !== "removed"));
  const isOwed = pairingOf(tournament, client.player.id)?.room === code;
  useEffect(() => {
    if (isGone && !isOwed) back();
  }, [isGone, isOwed]);
  const [isArrivalOver, setArrivalOver] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArrivalOver(true), ARRIVAL_MS);
    return () => clearTimeout(timer);
  }, []);

  if (failure && isOwed) return <Failure>{failure}</Failure>;
  if (!seen || !game) return <Loading />;
  const own = standingOf(tournament, client.player.id);
  const isPlayer = ownSymbols(seen).length > 0;
  const mayGoOn = isPlayer && mayEnter(tournament) && !own?.withdrawn && !own?.ready;
  const controls = (
    <div class="game-controls">
      {mayGoOn && <ReadyButton onClick={() => action.run(() => view.ready().then(back))} />}
      <button type="button" class={mayGoOn ? undefined : "primary"} onClick={back}>
        {tournament.state === "finished" ? "Results" : "Tournament"}
      </button>
      {!game.turn && (
        <a class="button" href={`#game/${game.id}`}>
          Replay
        </a>
      )}
    </div>
  );
  if (cutShortBy === "removed") {
    return (
      <section class="notice card">
        <h1>Game closed</h1>
        <p role="alert">{closeReasonOf(cutShortBy)} The game does not count.</p>
        {controls}
        <Failure>{action.failure}</Failure>
      </section>
    );
  }
  const details = (
    <>
      <Failure>{action.failure}</Failure>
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
  return (
    <>
      <Game
        {...props}
        view={shown}
        game={game}
        controls={isPlayer && game.turn ? undefined : controls}
        details={details}
      />
      <p class="unseen" aria-live="polite">
        {seen.announcement}
      </p>
    </>
  );
}

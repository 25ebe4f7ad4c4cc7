import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { CLOSE_ROOM, minutesAndSeconds, STOP_LOOKING, TIME_WAITED } from "../../../text/phrases.js";
import { closeReasonOf, nameOf, waitingFor } from "../../../text/room.js";
import { choicesSeenBy } from "../../../text/viewpoint.js";
import { pageUrlOf, roomLink } from "../../../view-models/links.js";
import { ownSymbols } from "../../../view-models/viewpoint.js";
import { ActionButtons, usePerformer } from "../../parts/actions.js";
import { SeatForm } from "../../parts/fields.js";
import { Invitation } from "../../parts/invitation.js";
import { Failure, Loading, Logo, Notice } from "../../parts/notices.js";
import { type PageProps, useNow, useTitle } from "../../shell/page.js";
import { SoundSwitch } from "./attention.js";
import { Game } from "./game.js";
import { type RoomView, useRoom } from "./use-room.js";

export function RoomPage(props: PageProps): JSX.Element {
  const asked = props.id.toUpperCase();
  const { view, failure } = useRoom(props, asked);
  const code = view?.room.code ?? asked;
  const tournament = view?.room.tournament;
  useLayoutEffect(() => {
    if (tournament) location.replace(`#${tournament}/${code}`);
    // A quick match that is asked for again after an outage or a reload has a new code.
    else if (code !== asked) history.replaceState(null, "", `#${code}`);
  }, [tournament, code, asked]);

  if (failure) return <Notice title="Cannot open that room">{failure}</Notice>;
  if (!view || tournament) return <Loading />;
  const { room, closeReason } = view;
  const { game } = room;
  // A finished game stays on show after its room has closed.
  if (closeReason && game?.turn !== null)
    return <Notice title="Room closed">{closeReasonOf(closeReason, room)}</Notice>;
  if (game) return <Game {...props} view={view} game={game} />;
  if (ownSymbols(view).length === 0) return <OfferedSeat {...props} view={view} />;
  return <Waiting {...props} view={view} />;
}

type WaitingProps = PageProps & { readonly view: RoomView };

/** For the player who waits: how to invite a friend, or how long the wait for a quick match has been. */
function Waiting(props: WaitingProps): JSX.Element {
  const { client, connection, view } = props;
  const { code, opponent } = view.room;
  const isMatch = opponent === "anyone";
  const performer = usePerformer(props);
  const close = async (): Promise<void> => {
    const { hash } = location;
    await client.leave(code);
    if (location.hash === hash) location.replace("#/");
  };
  return (
    <WaitingCard view={view} title={waitingFor(view.room)}>
      {isMatch ? <TimeWaited /> : <Invitation link={roomLink(pageUrlOf(client), code)} code={code} />}
      <ActionButtons actions={view.actions} performer={performer} />
      {isMatch ? (
        <a class="button quiet" href="#/">
          {STOP_LOOKING}
        </a>
      ) : (
        <button type="button" class="quiet" onClick={() => performer.run(close)}>
          {CLOSE_ROOM}
        </button>
      )}
      {!isMatch && performer.isBusy && connection.status !== "connected" && (
        <p class="warn" role="alert">
          The room will close when the server is back. Keep this page open until then.
        </p>
      )}
      <SoundSwitch />
      <Failure>{performer.failure}</Failure>
    </WaitingCard>
  );
}

function TimeWaited(): JSX.Element {
  const [since] = useState(Date.now);
  return (
    <p class="dim">
      {TIME_WAITED} <b class="waited">{minutesAndSeconds(Math.max(0, Math.floor((useNow() - since) / 1000)))}</b>
    </p>
  );
}

/** For somebody who has opened a link to a free seat. Until they take it, they are watching. */
function OfferedSeat(props: WaitingProps): JSX.Element {
  const { view } = props;
  const { room } = view;
  return (
    <WaitingCard view={view} title={`${nameOf(room, room.players.X ? "X" : "O")} invites you to play`}>
      <SeatForm {...props} code={room.code} />
      <p class="dim">Only here to watch? The game will appear when it starts.</p>
    </WaitingCard>
  );
}

function WaitingCard(props: { view: RoomView; title: string; children: ComponentChildren }): JSX.Element {
  useTitle(props.title);
  return (
    <section class="waiting card stack">
      <Logo />
      <div role="status">
        <h1>{props.title}</h1>
      </div>
      <ul class="chips">
        {choicesSeenBy(props.view).map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      {props.children}
    </section>
  );
}

// A room before its game begins.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { computerGameOn } from "../../../game/choices.js";
import { pageUrlOf, roomLink } from "../../../game/links.js";
import { WAYS_TO_PLAY } from "../../../text/choices.js";
import { CLOSE_ROOM, STOP_LOOKING, TIME_WAITED } from "../../../text/labels.js";
import { minutesAndSeconds } from "../../../text/numbers.js";
import { nameOf, waitingFor } from "../../../text/room.js";
import { choicesSeenBy } from "../../../text/viewpoint.js";
import { Invitation } from "../../parts/invitation.js";
import { NameField } from "../../parts/name-field.js";
import { startGame } from "../../parts/start-game.js";
import { useNow } from "../../parts/use-now.js";
import { Logo } from "../../shell/logo.js";
import { Failure } from "../../shell/notice.js";
import { type PageProps, useTitle } from "../../shell/page.js";
import { useAction } from "../../shell/requests.js";
import type { RoomView } from "./use-room.js";

type WaitingProps = PageProps & { readonly view: RoomView };

/** For the player who has opened a room: how to invite somebody. */
export function WaitingForFriend({ client, view }: WaitingProps): JSX.Element {
  const { code } = view.room;
  const action = useAction();
  const close = async (): Promise<void> => {
    await client.leave(code);
    location.replace("#/");
  };
  return (
    <WaitingCard view={view} title={waitingFor(view.room)}>
      <Invitation link={roomLink(pageUrlOf(client), code)} code={code} />
      <button type="button" class="quiet" onClick={() => action.run(close)}>
        {CLOSE_ROOM}
      </button>
      <Failure>{action.failure}</Failure>
    </WaitingCard>
  );
}

/** For the player who waits for a quick match: how long it has been, and the computer as a way out. */
export function SeekingMatch({ client, connection, profile, view }: WaitingProps): JSX.Element {
  const { room } = view;
  const action = useAction();
  const [since] = useState(Date.now);
  const waited = Math.max(0, Math.floor((useNow() - since) / 1000));
  const playComputer = async (): Promise<void> => {
    // The room is closed first, so that nobody is paired with a player who has gone.
    await client.leave(room.code);
    await startGame(connection, computerGameOn(room.rules, profile.choices));
  };
  return (
    <WaitingCard view={view} title={waitingFor(room)}>
      <p class="dim">
        {TIME_WAITED} <b class="waited">{minutesAndSeconds(waited)}</b>
      </p>
      <button type="button" class="primary" onClick={() => action.run(playComputer)}>
        {WAYS_TO_PLAY.computer}
      </button>
      <a class="button quiet" href="#/">
        {STOP_LOOKING}
      </a>
      <Failure>{action.failure}</Failure>
    </WaitingCard>
  );
}

/** For somebody who has opened a link to a free seat. Until they take it, they are watching. */
export function OfferedSeat({ connection, profile, view }: WaitingProps): JSX.Element {
  const { room } = view;
  const action = useAction();
  const join = (event: Event): void => {
    event.preventDefault();
    action.run(() => connection.takeSeat((client) => client.join(room.code)));
  };
  return (
    <WaitingCard view={view} title={`${nameOf(room, room.players.X ? "X" : "O")} invites you to play`}>
      <form class="stack" onSubmit={join}>
        <NameField profile={profile} />
        <button type="submit" class="primary">
          Join
        </button>
        <Failure>{action.failure}</Failure>
      </form>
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

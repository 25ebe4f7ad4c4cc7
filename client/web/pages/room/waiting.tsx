// A room before its game begins.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { CLOSE_ROOM, minutesAndSeconds, STOP_LOOKING, TIME_WAITED } from "../../../text/phrases.js";
import { nameOf, waitingFor } from "../../../text/room.js";
import { choicesSeenBy } from "../../../text/viewpoint.js";
import { pageUrlOf, roomLink } from "../../../view-models/links.js";
import { ActionButtons, usePerformer } from "../../parts/actions.js";
import { NameField } from "../../parts/fields.js";
import { Invitation } from "../../parts/invitation.js";
import { Failure, Logo } from "../../parts/notices.js";
import { type PageProps, useAction, useNow, useTitle } from "../../shell/page.js";
import { SoundSwitch } from "./attention.js";
import type { RoomView } from "./use-room.js";

type WaitingProps = PageProps & { readonly view: RoomView };

/** For the player who has opened a room: how to invite somebody. */
export function WaitingForFriend(props: WaitingProps): JSX.Element {
  const { client, view } = props;
  const performer = usePerformer(props);
  const { code } = view.room;
  const action = useAction();
  const close = async (): Promise<void> => {
    const { hash } = location;
    await client.leave(code);
    if (location.hash === hash) location.replace("#/");
  };
  return (
    <WaitingCard view={view} title={waitingFor(view.room)}>
      <Invitation link={roomLink(pageUrlOf(client), code)} code={code} />
      <ActionButtons actions={view.actions} performer={performer} />
      <button type="button" class="quiet" onClick={() => action.run(close)}>
        {CLOSE_ROOM}
      </button>
      {action.isBusy && props.connection.status !== "connected" && (
        <p class="warn" role="alert">
          The room will close when the server is back. Keep this page open until then.
        </p>
      )}
      <SoundSwitch />
      <Failure>{action.failure ?? performer.failure}</Failure>
    </WaitingCard>
  );
}

/** For the player who waits for a quick match: how long it has been, and the computer as a way out. */
export function SeekingMatch(props: WaitingProps): JSX.Element {
  const { view } = props;
  const performer = usePerformer(props);
  const [since] = useState(Date.now);
  const waited = Math.max(0, Math.floor((useNow() - since) / 1000));
  return (
    <WaitingCard view={view} title={waitingFor(view.room)}>
      <p class="dim">
        {TIME_WAITED} <b class="waited">{minutesAndSeconds(waited)}</b>
      </p>
      <ActionButtons actions={view.actions} performer={performer} />
      <a class="button quiet" href="#/">
        {STOP_LOOKING}
      </a>
      <SoundSwitch />
      <Failure>{performer.failure}</Failure>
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

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { closeReasonOf } from "../../../text/room.js";
import { ownSymbols } from "../../../view-models/viewpoint.js";
import { Loading, Notice } from "../../parts/notices.js";
import type { PageProps } from "../../shell/page.js";
import { Game } from "./game.js";
import { type RoomView, useRoom } from "./use-room.js";
import { OfferedSeat, SeekingMatch, WaitingForFriend } from "./waiting.js";

/** The room that the address names. */
export function RoomPage(props: PageProps): JSX.Element {
  const asked = props.id.toUpperCase();
  const { view, failure } = useRoom(props, asked);
  const code = view?.room.code ?? asked;
  useLayoutEffect(() => {
    // A quick match that is asked for again after an outage or a reload has a new code.
    if (code !== asked) history.replaceState(null, "", `#${code}`);
  }, [code, asked]);
  const tournament = view?.room.tournament;
  useLayoutEffect(() => {
    if (tournament) location.replace(`#${tournament}/${code}`);
  }, [tournament]);

  if (failure) return <Notice title="Cannot open that room">{failure}</Notice>;
  if (!view || tournament) return <Loading />;
  return (
    <>
      {contentOf(props, view)}
      <p class="unseen" aria-live="polite">
        {view.announcement}
      </p>
    </>
  );
}

function contentOf(props: PageProps, view: RoomView): JSX.Element {
  const { room, closeReason } = view;
  const { game } = room;
  // A finished game stays on show after its room has closed.
  if (closeReason && game?.turn !== null)
    return <Notice title="Room closed">{closeReasonOf(closeReason, room)}</Notice>;
  if (game) return <Game {...props} view={view} game={game} />;
  if (ownSymbols(view).length === 0) return <OfferedSeat {...props} view={view} />;
  return room.opponent === "anyone" ? (
    <SeekingMatch {...props} view={view} />
  ) : (
    <WaitingForFriend {...props} view={view} />
  );
}

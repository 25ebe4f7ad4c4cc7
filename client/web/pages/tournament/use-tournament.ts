import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import { FollowedTournament } from "../../../game/followed-tournament.js";
import { partOf, standingOf } from "../../../game/tournament.js";
import { tournamentCloseReasonOf } from "../../../text/tournament.js";
import type { PageProps } from "../../shell/page.js";
import { failureOf } from "../../shell/requests.js";
import { forget, remember, wasWaiting } from "./remembered.js";

/** The standings change no more often than this, so that they can be read while programs play. */
const REDRAW_MS = 1000;

/** A followed tournament, as the page shows it. */
export interface TournamentView {
  readonly tournament: TournamentSnapshot;
  /** When an arena ends, by this device's time. */
  readonly endsAt?: number;
  /** The room of the player's game, from their pairing until they are ready for the next. */
  readonly ownRoom?: string;
  /** Makes an entrant ready for their next game. */
  ready(): Promise<void>;
  /** Puts away `ownRoom`. */
  leaveRoom(): void;
}

/** What every part of the tournament's page is given. */
export type TournamentProps = PageProps & { readonly view: TournamentView };

/** Settles once the last tournament has been left. A late `leave` would undo a new `watch`. */
let leaving: Promise<unknown> = Promise.resolve();

/** Follows a tournament while the component is shown. It enters nobody, but an entrant who was waiting waits again. */
export function useTournament(
  { client, profile }: PageProps,
  code: string,
): { view?: TournamentView; failure?: string } {
  const [state, setState] = useState<{ view?: TournamentView; failure?: string }>({});
  useEffect(() => {
    let stop: (() => void) | undefined;
    let isShown = true;
    const fail = (failure: string, isGone: boolean): void => {
      if (isGone) forget(profile, code);
      // A client that has closed is about to be replaced.
      if (isShown && client.status !== "closed") setState({ failure });
    };
    const watched = leaving
      .then(() => client.tournaments.watch(code))
      .then(
        (tournament) => {
          if (!isShown) return;
          const followed = new FollowedTournament(client, tournament);
          if (wasWaiting(profile, code)) followed.keepReady();
          stop = follow(followed, {
            hear: (latest) => remember(profile, latest, client.player.id),
            show: (view) => setState({ view }),
            close: (reason) => fail(tournamentCloseReasonOf(reason, "This tournament"), true),
          });
        },
        (error: unknown) => fail(failureOf(error), isRefusal(error, "tournament_not_found")),
      );
    return () => {
      isShown = false;
      stop?.();
      leaving = watched.then(() => leave(client, code)).catch(failureOf);
    };
  }, [client, code]);
  return state;
}

async function leave(client: Client, code: string): Promise<void> {
  if (client.tournaments.latest(code)) await client.tournaments.leave(code);
}

interface Listener {
  /** Is given every snapshot, shown or not. */
  hear(tournament: TournamentSnapshot): void;
  show(view: TournamentView): void;
  close(reason: string): void;
}

/** Shows a tournament until the returned function is called: at once when it matters to the viewer, or else calmly. */
function follow(followed: FollowedTournament, listener: Listener): () => void {
  const { id } = followed.client.player;
  let ownRoom: string | undefined;
  let endsAt: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown = { at: 0, essentials: "" };
  let isStopped = false;

  const essentialsOf = (tournament: TournamentSnapshot): string =>
    [tournament.state, tournament.finishing, tournament.standings.length, partOf(tournament, id)].join();
  const show = (): void => {
    const { tournament } = followed;
    const room = ownRoom;
    // The next pairing may come before the answer to `enter`.
    const leaveRoom = (): void => {
      if (ownRoom === room) ownRoom = undefined;
      show();
    };
    clearTimeout(timer);
    shown = { at: performance.now(), essentials: essentialsOf(tournament) };
    if (isStopped) return;
    listener.show({ tournament, endsAt, ownRoom, leaveRoom, ready: () => followed.enter().then(leaveRoom) });
  };
  const stop = (): void => {
    isStopped = true;
    followed.stop();
  };

  followed.follow((event) => {
    if (event.type === "closed") {
      stop();
      listener.close(event.reason);
    } else if (event.type === "paired") {
      ownRoom = event.room;
      show();
    } else {
      const { tournament } = event;
      endsAt = tournament.endsInMs === undefined ? undefined : Date.now() + tournament.endsInMs;
      // The player may have entered on another connection, or in another tab.
      if (standingOf(tournament, id)?.ready) followed.keepReady();
      listener.hear(tournament);
      clearTimeout(timer);
      if (essentialsOf(tournament) !== shown.essentials) show();
      else timer = setTimeout(show, shown.at + REDRAW_MS - performance.now());
    }
  });
  return stop;
}

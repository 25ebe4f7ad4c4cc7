import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import { titleOf, tournamentCloseReasonOf } from "../../../text/tournament.js";
import { partOf, standingOf } from "../../../view-models/followed-tournament.js";
import { TournamentModel, type TournamentState } from "../../../view-models/tournament.js";
import { failureOf, type PageProps } from "../../shell/page.js";
import type { Profile } from "../../shell/profile.js";

/** The standings change no more often than this, so that they can be read while programs play. */
const REDRAW_MS = 1000;

/** A followed tournament, as the page shows it. */
export interface TournamentView extends TournamentState {
  readonly model: TournamentModel;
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
          const model = new TournamentModel(client, tournament, true);
          if (wasWaiting(profile, code)) model.keepReady();
          stop = follow(model, profile, () => {
            const { closeReason } = model.state;
            if (closeReason) fail(tournamentCloseReasonOf(closeReason, "This tournament"), true);
            else setState({ view: { ...model.state, model } });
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

/** Shows a tournament until the returned function is called: at once when it matters to the viewer, or else calmly. */
function follow(model: TournamentModel, profile: Profile, show: () => void): () => void {
  const { id } = model.client.player;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown = { at: 0, essentials: "" };
  const unsubscribe = model.subscribe(() => {
    const { tournament, part, ownRoom, closeReason } = model.state;
    const essentials = [
      tournament.state,
      tournament.finishing,
      tournament.standings.length,
      part,
      ownRoom,
      closeReason,
    ].join();
    const showNow = (): void => {
      shown = { at: performance.now(), essentials };
      show();
    };
    // The player may have entered on another connection, or in another tab.
    if (standingOf(tournament, id)?.ready) model.keepReady();
    remember(profile, tournament, id);
    clearTimeout(timer);
    if (essentials !== shown.essentials) showNow();
    else timer = setTimeout(showNow, shown.at + REDRAW_MS - performance.now());
  });
  model.start();
  return () => {
    clearTimeout(timer);
    unsubscribe();
    model.stop();
  };
}

const MOST_KEPT = 10;

/** Keeps a tournament that the player takes part in, and whether they are waiting for a game in it. */
function remember(profile: Profile, tournament: TournamentSnapshot, playerId: string): void {
  const { code, organiser } = tournament;
  const own = standingOf(tournament, playerId);
  const known = profile.tournaments.find((each) => each.code === code);
  if (!known && !own && organiser !== playerId) return;
  // The server takes a player whose page has closed to be resting, which does not end their wait.
  const isWaiting = own?.ready === true || (partOf(tournament, playerId) === "resting" && wasWaiting(profile, code));
  if (known?.isWaiting === isWaiting) return;
  const others = profile.tournaments.filter((each) => each !== known);
  profile.update({ tournaments: [{ code, title: titleOf(tournament), isWaiting }, ...others].slice(0, MOST_KEPT) });
}

/** Whether the player was waiting for a game when this browser last saw the tournament. */
function wasWaiting({ tournaments }: Profile, code: string): boolean {
  return tournaments.some((each) => each.code === code && each.isWaiting);
}

/** Drops a tournament that the server no longer has. */
function forget(profile: Profile, code: string): void {
  profile.update({ tournaments: profile.tournaments.filter((each) => each.code !== code) });
}

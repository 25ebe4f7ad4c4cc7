import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { isRefusal } from "../../../api/errors.js";
import { titleOf, tournamentCloseReasonOf } from "../../../text/tournament.js";
import { partOf, standingOf } from "../../../view-models/standings.js";
import { TournamentModel, type TournamentState } from "../../../view-models/tournament.js";
import { type Followed, failureOf, type PageProps, useFollowed } from "../../shell/page.js";
import type { Profile } from "../../shell/profile.js";

/** The standings change no more often than this, so that they can be read while programs play. */
const REDRAW_MS = 1000;

export interface TournamentView extends TournamentState {
  readonly model: TournamentModel;
}

/** What every part of the tournament's page is given. */
export type TournamentProps = PageProps & { readonly view: TournamentView };

/** Follows a tournament while the component is shown. It enters nobody, but an entrant who was waiting waits again. */
export function useTournament({ client, profile }: PageProps, code: string): Followed<TournamentView> {
  const open = async (show: (followed: Followed<TournamentView>) => void) => {
    const model = new TournamentModel(client, await client.tournaments.watch(code), true);
    model.isWaiting = wasWaiting(profile, code);
    model.subscribe(() => {
      const { tournament, closeReason } = model.state;
      // The player may have entered on another connection, or in another tab.
      if (standingOf(tournament, client.player.id)?.ready) model.isWaiting = true;
      if (closeReason) forget(profile, code);
      else remember(profile, tournament, client.player.id);
    });
    subscribeCalmly(model, () => {
      const { closeReason } = model.state;
      if (closeReason) show({ failure: tournamentCloseReasonOf(closeReason, "This tournament") });
      else show({ view: { ...model.state, model } });
    });
    return { model, leave: async () => client.tournaments.latest(code) && client.tournaments.leave(code) };
  };
  return useFollowed(client, code, open, (error) => {
    if (isRefusal(error, "tournament_not_found")) forget(profile, code);
    return failureOf(error);
  });
}

/** Calls `show` at once after a change that matters to the viewer, and otherwise once in `REDRAW_MS`. */
function subscribeCalmly(model: TournamentModel, show: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown = { at: 0, essentials: "" };
  model.subscribe(() => {
    const { tournament, part, ownRoom, closeReason } = model.state;
    const { state, finishing, standings } = tournament;
    const essentials = [state, finishing, standings.length, part, ownRoom, closeReason].join();
    const showNow = (): void => {
      shown = { at: performance.now(), essentials };
      show();
    };
    clearTimeout(timer);
    if (essentials !== shown.essentials) showNow();
    else timer = setTimeout(showNow, shown.at + REDRAW_MS - performance.now());
  });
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

// The tournaments that the visitor organises or has entered, as their profile keeps them.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { partOf, standingOf } from "../../../game/tournament.js";
import { titleOf } from "../../../text/tournament.js";
import type { Profile } from "../../shell/profile.js";

const MOST_KEPT = 10;

/** Keeps a tournament that the player takes part in, and whether they are waiting for a game in it. */
export function remember(profile: Profile, tournament: TournamentSnapshot, playerId: string): void {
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
export function wasWaiting({ tournaments }: Profile, code: string): boolean {
  return tournaments.some((each) => each.code === code && each.isWaiting);
}

/** Drops a tournament that the server no longer has. */
export function forget(profile: Profile, code: string): void {
  profile.update({ tournaments: profile.tournaments.filter((each) => each.code !== code) });
}

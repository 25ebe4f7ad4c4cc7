import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { awaitedIn } from "../game/tournament.js";

const MOST_NAMED = 4;

/** Whom a tournament is held up by, such as `Waiting for Ada, Grace.` It is empty if by nobody but the viewer. */
export function awaitedOf(tournament: TournamentSnapshot, viewerId?: string): string {
  const names = awaitedIn(tournament).flatMap(({ id, name }) => (id === viewerId ? [] : plainText(name)));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.length > 0 ? `Waiting for ${names.slice(0, MOST_NAMED).join(", ")}${more}.` : "";
}

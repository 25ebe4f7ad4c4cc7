import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../../api/client.js";
import { tournamentHeading } from "../../terminal/tournament-links.js";
import type { CommandContext } from "../context.js";

/** Shows a tournament that a client follows, on the full screen or in line mode. With `enter`, the player plays in it. */
export async function showTournament(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { enter, invitation = [] }: { enter: boolean; invitation?: string[] },
): Promise<void> {
  const { output, options, wantsScreen } = context;
  if (!wantsScreen || invitation.length > 0) output.say(tournamentHeading(tournament), ...invitation);
  if (wantsScreen) return context.runScreen(client, { type: "tournament", code: tournament.code, enter });
  const { enterInLines, organiseInLines, watchTournament } = await import("../../line/tournament-in-lines.js");
  if (enter) return enterInLines(context, client, tournament);
  if (tournament.organiser === client.player.id && !options.json) return organiseInLines(context, client, tournament);
  return watchTournament({ client, output, isJson: options.json === true }, tournament);
}

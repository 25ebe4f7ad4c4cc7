// The ways to follow a tournament in line mode, from the first line printed to the last.

import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { comeBackCommand, leavingAdvice } from "../terminal/share-links.js";
import { ownPartOf, tournamentCloseReasonOf } from "../text/tournament.js";
import { FollowedTournament, isEntrant, partOf, standingOf } from "../view-models/followed-tournament.js";
import { TournamentModel } from "../view-models/tournament.js";
import { LineTournament } from "./line-tournament.js";
import type { Spectator } from "./line-watch.js";
import { giveUpAfterOutage, type LineContext } from "./play-in-lines.js";
import { meansQuit, wordIn } from "./prompts.js";
import { type NewsDetail, overviewOf, TournamentReporter } from "./tournament-reporter.js";

/** Line mode's context, with whether this process is the server in use. */
interface TournamentContext extends LineContext {
  readonly isHosting: boolean;
}

/** Enters a tournament, and plays its games one after another. */
export async function enterInLines(
  context: TournamentContext,
  client: Client,
  first: TournamentSnapshot,
): Promise<void> {
  const { input, output, links, stopped } = context;
  const { id, name } = client.player;
  const model = new TournamentModel(client, first, true);
  const comeBack = `You are still entered. Come back with: ${comeBackCommand(links, "join", first.code, name)}`;
  output.say(...variantOf(first.rules).explanation, ...organiserAdvice(context, client, first));
  const givenUp = giveUpAfterOutage(client, () => input.hasEnded, comeBack);
  await Promise.race([new LineTournament(model, input, output).run(), stopped, givenUp]);
  const { tournament } = model.state;
  if (tournament.state === "finished") return printEnd(context, client, tournament);
  if (!isEntrant(tournament, id)) return output.say("You have been withdrawn.");
  output.say(...(partOf(tournament, id) === "playing" ? ["Your game's clock is still running."] : []), comeBack);
}

/** Follows a tournament for its organiser, who can type `start`, `finish` and `withdraw NAME`. */
export async function organiseInLines(
  context: TournamentContext,
  client: Client,
  first: TournamentSnapshot,
): Promise<void> {
  const { input, output, links, stopped } = context;
  const { id, name } = client.player;
  const model = new TournamentModel(client, first, false);
  if (first.state !== "finished" && first.standings.length > 0) output.say(...overviewOf(first, id));
  output.say(...organiserAdvice(context, client, first));
  await Promise.race([new LineTournament(model, input, output).run(), stopped]);
  if (model.state.tournament.state === "finished") return printEnd(context, client, model.state.tournament);
  output.say(`The tournament is kept. Come back with: ${comeBackCommand(links, "watch", first.code, name)}`);
}

/** Prints what happens in a tournament, until it is over. */
export async function watchTournament({ client, output, isJson }: Spectator, first: TournamentSnapshot): Promise<void> {
  let latest = first;
  const printJson = (): void => output.json({ type: "tournament", tournament: latest });
  if (isJson) {
    await untilFinished(client, first, (tournament) => {
      latest = tournament;
      output.whenReady(printJson);
    });
    return output.ready();
  }
  if (first.state !== "finished") output.say(...overviewOf(first, client.player.id));
  output.say(...overviewOf(await reportUntilFinished({ client, output }, first, "games"), client.player.id));
}

/** Prints a tournament's changes, and returns its last snapshot. */
export function reportUntilFinished(
  { client, output }: Pick<Spectator, "client" | "output">,
  first: TournamentSnapshot,
  detail: NewsDetail,
): Promise<TournamentSnapshot> {
  const reporter = new TournamentReporter(output, first, detail);
  return untilFinished(client, first, (tournament) => reporter.update(tournament)).finally(() => reporter.stop());
}

function untilFinished(
  client: Client,
  first: TournamentSnapshot,
  onSnapshot: (tournament: TournamentSnapshot) => void,
): Promise<TournamentSnapshot> {
  const followed = new FollowedTournament(client, first);
  return new Promise<TournamentSnapshot>((resolve, reject) =>
    followed.follow((event) => {
      if (event.type === "closed") reject(new Error(tournamentCloseReasonOf(event.reason)));
      if (event.type !== "snapshot") return;
      onSnapshot(event.tournament);
      if (event.tournament.state === "finished") resolve(event.tournament);
    }),
  ).finally(() => followed.stop());
}

function organiserAdvice({ isHosting }: TournamentContext, client: Client, tournament: TournamentSnapshot): string[] {
  const { organiser, state } = tournament;
  if (organiser !== client.player.id || state === "finished") return [];
  const start = state === "open" ? "start when everybody is in, " : "";
  return [leavingAdvice(isHosting), `Type ${start}finish to end it early, withdraw NAME, or help.`];
}

async function printEnd(context: TournamentContext, client: Client, tournament: TournamentSnapshot): Promise<void> {
  const { input, output, links } = context;
  const { id } = client.player;
  if (tournament.cancelled) return output.say(ownPartOf(tournament, id));
  output.say(
    ...overviewOf(tournament, id),
    ...(standingOf(tournament, id) ? [ownPartOf(tournament, id)] : []),
    `Who beat whom, and the games: ${links.commandFor("tournament", "results", tournament.code)}`,
  );
  if (!links.isSharing || !input.isTyped) return;
  output.say("Your guests can see the results and replays while this terminal stays. Type quit when they have.");
  while (!meansQuit(wordIn((await input.next()) ?? "quit")));
}

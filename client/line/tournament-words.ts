// What can be typed between a tournament's games, besides Enter and `quit`.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { didYouMean } from "@tictactoe/shared/suggest";
import { plainText, quote } from "@tictactoe/shared/text";
import type { FollowedTournament } from "../game/followed-tournament.js";
import { standingOf } from "../game/tournament.js";
import { standingsTable } from "../terminal/tournament-tables.js";
import { awaitedOf } from "../text/tournament.js";
import { findEntrant } from "./find-entrant.js";
import { notOrganiser } from "./not-organiser.js";
import { wordIn } from "./prompts.js";
import { gamesInPlay, progressLine } from "./tournament-reporter.js";

const WORDS = "standings replay withdraw start finish quit help".split(" ");

/** Whether a line asks the server to change the tournament. */
export function changesTournament(line: string): boolean {
  return /^(?:start$|finish$|withdraw\b)/.test(wordIn(line));
}

/** Does what a line asks, and returns the answer to print. It rejects if the server refuses. */
export async function answerAboutTournament(followed: FollowedTournament, line: string): Promise<string[]> {
  const { client, tournament } = followed;
  const word = wordIn(line);
  const [, name] = /^\s*withdraw\s+(\S.*)/i.exec(line) ?? [];
  if (word === "help" || word === "?") return helpFor(tournament, client.player.id);
  if (["standings", "results", "s"].includes(word)) return overviewOf(tournament, client.player.id);
  if (word === "start" || word === "finish") {
    const refusal = notOrganiser(tournament, client, `${word} it`);
    if (refusal) return [refusal];
    const { state, finishing } = await client.tournaments[word](tournament.code);
    return state === tournament.state && finishing === tournament.finishing ? [progressLine(tournament)] : [];
  }
  if (word === "withdraw") return ["You are not entered. To withdraw somebody else, type withdraw and their name."];
  if (!name) return [`${quote(line.trim())} is not one of the choices: type help.${didYouMean(word, WORDS)}`];
  const entrant = findEntrant(tournament, name);
  if (typeof entrant === "string") return [entrant];
  const refusal = entrant.id !== client.player.id && notOrganiser(tournament, client, "withdraw somebody else");
  if (refusal) return [refusal];
  await client.tournaments.withdraw(tournament.code, entrant.id);
  return [`${plainText(entrant.name)} is withdrawn.`];
}

/** The standings, how far it has got, and the games in progress or whom it waits for. */
export function overviewOf(tournament: TournamentSnapshot, playerId: string): string[] {
  const table = tournament.standings.length > 0 ? ["", ...standingsTable(tournament, playerId), ""] : [];
  const awaited = awaitedOf(tournament, playerId);
  return [...table, progressLine(tournament), ...gamesInPlay(tournament), ...(awaited ? [awaited] : [])];
}

function helpFor(tournament: TournamentSnapshot, playerId: string): string[] {
  const entrant = [
    "  Enter          be ready for your next game",
    "  replay         go through your last game",
    "  withdraw       leave the tournament for good",
  ];
  const organiser = [
    "  start          begin the games",
    "  finish         pair nobody else; the games in progress are played out",
    "  withdraw NAME  take somebody out for good",
  ];
  return [
    ...(standingOf(tournament, playerId) ? entrant : []),
    ...(tournament.organiser === playerId ? organiser : []),
    "  standings      show the standings, and the games in progress",
    "  quit           leave for now",
  ];
}

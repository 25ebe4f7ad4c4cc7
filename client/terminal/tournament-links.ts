// The links and shell commands that are printed for a tournament.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { formatOf } from "../text/tournament.js";
import { roomLink } from "../view-models/links.js";
import type { ShareLinks } from "./share-links.js";

/** Such as `Tournament TK7QX2M: Friday. Round-robin, 2 games a pair, 3x3, 30 s a move.` */
export function tournamentHeading(tournament: TournamentSnapshot): string {
  const { code, title } = tournament;
  return `${plainText(`Tournament ${code}${title ? `: ${title}` : ""}`)}. ${formatOf(tournament)}.`;
}

/** The link to a tournament, and the command that watches it. */
export function watchingInvitation(links: ShareLinks, client: Client, code: string): string[] {
  const guests = links.forGuests(client);
  return [
    ...(guests.pageUrl ? [`In a browser: ${roomLink(guests.pageUrl, code)}`] : []),
    `Watch it with: ${guests.commandFor("watch", code)}`,
  ];
}

/** How people and programs enter a tournament, and watch it. */
export function tournamentInvitation(links: ShareLinks, client: Client, code: string): string[] {
  const guests = links.forGuests(client);
  return [
    `People enter with: ${guests.commandFor("join", code)}`,
    `Programs enter with: ${guests.commandFor("bot", "--join", code, "--", "PROGRAM")}`,
    ...watchingInvitation(links, client, code),
    ...(guests.isLocalOnly ? ["Only this computer can enter. For phones and other computers, use --share."] : []),
  ];
}

/** Whether an organiser may leave. `isHosting` is whether this process is the tournament's server. */
export function leavingAdvice(isHosting: boolean): string {
  return isHosting
    ? "This terminal is the server: if you leave, play stops until this computer hosts again. The tournament is kept."
    : "You need not stay connected: the server runs the tournament.";
}

/** The command that brings an organiser or an entrant back, and lets their guests back in. */
export function comeBackCommand(links: ShareLinks, command: "join" | "watch", code: string, name: string): string {
  return links.commandFor(command, plainText(code), "--name", name, ...(links.isSharing ? ["--share"] : []));
}

// The links and shell commands that are printed for people to paste: to join, to watch and to come back.

import { QUICK_MATCH_TURN_SECONDS, type RoomSnapshot, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { isDefaultGame } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { suggestName } from "../text/choices.js";
import { timingNameOf } from "../text/phrases.js";
import { sizeOf } from "../text/room.js";
import { formatOf } from "../text/tournament.js";
import { replayLink, roomLink } from "../view-models/links.js";
import type { TakenSeat } from "../view-models/seats.js";
import type { Share } from "./share.js";

/** Tells other people, and other terminals, how to reach the server in use. */
export interface ShareLinks {
  /** A shell command that runs this program with some arguments, against the same server. */
  commandFor(...words: string[]): string;
  /** How other people reach the server that a client is connected to. */
  forGuests(client: Pick<Client, "url" | "webUrl" | "hasWebPage">): GuestAccess;
  /** Whether this process hosts a server that is open to the local network. It may not be the one in use. */
  readonly isSharing: boolean;
}

/** How other people reach the server in use. */
export interface GuestAccess {
  /** A shell command that names the server by the address which they should use. */
  commandFor(...words: string[]): string;
  /** Where their browsers find its page; `undefined` if it has none, or if `isLocalOnly`. */
  readonly pageUrl?: string;
  /** Set if it is the server that this process hosts and shares. */
  readonly share?: Share;
  /** Whether the only address that is known for it works on this computer alone. */
  readonly isLocalOnly: boolean;
}

/** The link and the commands to paste for a room in which the player has just taken a seat. */
export function invitation(links: ShareLinks, { client, room }: TakenSeat): string[] {
  const code = plainText(room.code);
  const guests = links.forGuests(client);
  const awaitsFriend = !room.game && room.opponent === "friend";
  const lines = [`Room ${code}. Watch it with: ${guests.commandFor("watch", code)}`];
  if (awaitsFriend) lines.push(`Your friend joins with: ${guests.commandFor("join", code)}`);
  if (!room.game && room.opponent === "anyone") {
    const command = rivalCommand(links, client.player.name) + matchFlags(room);
    lines.push(`A rival on this computer needs a name of their own: ${command}`);
  }
  if (guests.pageUrl) lines.push(`In a browser: ${roomLink(guests.pageUrl, code)}`);
  return lines;
}

/** Names the link to a finished game. */
export function replayLinkOf(pageUrl: string, gameId: string): string {
  return `Link to this replay: ${replayLink(pageUrl, gameId)}`;
}

/** How a second person on this computer asks for a quick match. They need another name to be paired with the first. */
export function rivalCommand(links: ShareLinks, ownName: string): string {
  return links.commandFor("play", "--anyone", "--name", suggestName(ownName));
}

/** The options, each after a space, that a rival must add to be paired with a waiting room. */
export function matchFlags({
  rules,
  turnSeconds,
  clock,
}: Pick<RoomSnapshot, "rules" | "turnSeconds" | "clock">): string {
  const board = isDefaultGame(rules)
    ? ""
    : ` --board ${rules.variant ?? `${sizeOf(rules)} --in-a-row ${rules.inARow}`}`;
  const tiebreak = rules.tiebreak ? ` --tiebreak ${rules.tiebreak}` : "";
  if (clock) return `${board}${tiebreak} --clock ${timingNameOf({ clock })}`;
  return board + tiebreak + (turnSeconds === QUICK_MATCH_TURN_SECONDS ? "" : ` --turn-seconds ${turnSeconds}`);
}

/** The last line printed to a player: how to come back, if they have a game to come back to. */
export function exitMessage(links: ShareLinks, name: string, canResume: boolean): string {
  if (!canResume) return "Thanks for playing.";
  return `Your seat is kept. Come back with: ${resumeCommand(links, name)}`;
}

/** The command that returns a player to their game, and lets their guests back in. */
export function resumeCommand(links: ShareLinks, name: string): string {
  return links.commandFor("resume", "--name", name, ...(links.isSharing ? ["--share"] : []));
}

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

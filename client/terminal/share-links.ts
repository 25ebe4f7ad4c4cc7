// The shell commands that are printed for people to paste: to join, to watch and to come back.

import { QUICK_MATCH_TURN_SECONDS, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { isThreeByThree } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { TakenSeat } from "../game/taken-seat.js";
import { suggestName } from "../text/names.js";
import { sizeOf } from "../text/room.js";

/** Tells other people, and other terminals, how to reach the server in use. */
export interface ShareLinks {
  /** A shell command that runs this program with some arguments, against the same server. */
  commandFor(...words: string[]): string;
  /** Advice on reaching a server from other computers; empty unless its URL works only on this one. */
  remoteAdvice(serverUrl: string): string[];
}

/** The commands to paste for a room in which the player has just taken a seat. */
export function invitation(links: ShareLinks, { client, room }: TakenSeat): string[] {
  const code = plainText(room.code);
  const lines = [`Room ${code}. Watch it with: ${links.commandFor("watch", code)}`];
  if (!room.game && room.opponent === "friend") lines.push(`Your friend joins with: ${links.commandFor("join", code)}`);
  if (!room.game && room.opponent === "anyone") {
    const command = rivalCommand(links, client.player.name) + matchFlags(room);
    lines.push(`A rival on this computer needs a name of their own: ${command}`);
  }
  return [...lines, ...links.remoteAdvice(client.url)];
}

/** How a second person on this computer asks for a quick match. They need another name to be paired with the first. */
export function rivalCommand(links: ShareLinks, ownName: string): string {
  return links.commandFor("play", "--anyone", "--name", suggestName(ownName));
}

/** The options, each after a space, that a rival must add to be paired with a waiting room. */
export function matchFlags({ rules, turnSeconds }: Pick<RoomSnapshot, "rules" | "turnSeconds">): string {
  const board = isThreeByThree(rules)
    ? ""
    : ` --board ${rules.variant ?? `${sizeOf(rules)} --in-a-row ${rules.inARow}`}`;
  return turnSeconds === QUICK_MATCH_TURN_SECONDS ? board : `${board} --turn-seconds ${turnSeconds}`;
}

/** The last line printed to a player: how to come back, if they have a game to come back to. */
export function exitMessage(links: ShareLinks, name: string, canResume: boolean): string {
  if (!canResume) return "Thanks for playing.";
  return `Your seat is kept. Come back with: ${links.commandFor("resume", "--name", name)}`;
}

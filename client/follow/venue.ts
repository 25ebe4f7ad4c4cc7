import { QUICK_MATCH_TURN_SECONDS, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { isSmall } from "./wording.js";

/** What line mode and the screen need from the command that runs them. */
export interface Venue {
  /** Told of the connection's ups and downs. */
  onNotice: (text: string) => void;
  /** Connects as another player on this computer. */
  connect(name: string): Promise<Client>;
  /** Says which server is in use. */
  describeServer(client: Client): string;
  /** A command to paste that reaches the same server. */
  commandFor(...words: string[]): string;
  /** A word on reaching this computer's server from another; nothing if the server is elsewhere. */
  reachingFromAfar(client: Client): string[];
  /** Stops the server, if this process hosts it, so that another terminal can. */
  stopHosting(): Promise<void>;
}

/** A seat that a command has just taken. */
export interface Seating {
  readonly client: Client;
  readonly room: RoomSnapshot;
  /** Set after joining one's own waiting room, whose other seat could be taken under another name. */
  readonly offersOtherSeat?: boolean;
}

/** Joins a room. Only its own player can join one and find it still waiting. */
export async function joinRoom(client: Client, code: string): Promise<Seating> {
  const room = await client.join(code);
  return { client, room, offersOtherSeat: room.game === null };
}

/** Takes the free seat of one's own waiting room, as the player of another name. */
export async function takeOtherSeat(venue: Venue, { client, room }: Seating, name: string): Promise<Seating> {
  const other = await venue.connect(name);
  const joined = await other.join(room.code).catch(async (error) => {
    await other.close();
    throw error;
  });
  await client.close();
  return { client: other, room: joined };
}

/** A name for the other seat that differs from the player's own. */
export function suggestName(own: string): string {
  return own === "Player 2" ? "Player 1" : "Player 2";
}

/** The commands to paste for a room that the player has just sat down in. */
export function invitation(venue: Venue, { client, room }: Seating): string[] {
  const code = plainText(room.code);
  const lines = [`Room ${code}. Watch it with: ${venue.commandFor("watch", code)}`];
  if (!room.game && room.opponent === "friend") lines.push(`Your friend joins with: ${venue.commandFor("join", code)}`);
  if (!room.game && room.opponent === "anyone") {
    lines.push(`A rival on this computer needs a name of their own: ${rivalCommand(venue, client)}${matchFlags(room)}`);
  }
  return [...lines, ...venue.reachingFromAfar(client)];
}

/** How a second person on this computer asks for a quick match. One name is never paired with itself. */
export function rivalCommand(venue: Venue, client: Client): string {
  return venue.commandFor("play", "--anyone", "--name", suggestName(client.player.name));
}

/** The options, each after a space, that a rival must add to be paired with a waiting room. */
export function matchFlags({ rules, turnSeconds }: RoomSnapshot): string {
  const board = isSmall(rules) ? "" : ` --board ${rules.rows}x${rules.cols} --in-a-row ${rules.inARow}`;
  return turnSeconds === QUICK_MATCH_TURN_SECONDS ? board : `${board} --turn-seconds ${turnSeconds}`;
}

/** The last words to a player: how to come back, if there is anything to come back to. */
export function farewell(venue: Venue, client: Client, canResume: boolean): string {
  if (!canResume) return "Thanks for playing.";
  return `Your seat is kept. Come back with: ${venue.commandFor("resume", "--name", client.player.name)}`;
}

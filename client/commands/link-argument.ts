// Reads the argument that names a room, a tournament or a game: a code, an id or a link.
import { isTournamentCode } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import { isSameServer, ROOM_CODE, readInvitation, shortAddress } from "../view-models/links.js";
import { type CommonOptions, readAddress } from "./options.js";

const CODE = new RegExp(`^T?${ROOM_CODE}$`, "i");

/** Whether a word has the form of a room's code, or a tournament's, in either case. */
export function isCode(word: string): boolean {
  return CODE.test(word);
}

/** A text without the spaces and punctuation that people write round or inside a code. */
function bareCode(text: string): string {
  return text.normalize("NFKC").replace(/[\s\p{P}]/gu, "");
}

/** Whether an argument is meant as a link. A phone's address bar leaves out the `http://`. */
export function isLink(text: string): boolean {
  return /https?:\/\/|\/#/i.test(text);
}

/**
 * The code or the id in an argument. If it is a link, the command's `server` option becomes the link's server.
 * A link to a server's front page names only that, and gives `undefined`.
 */
export function readTarget(command: Command, kind: "room" | "game", text: string | undefined): string | undefined {
  if (text === undefined || !isLink(text)) return text;
  const link = text.includes("://") ? text.trim() : `http://${text.trim()}`;
  const invitation = readInvitation(link);
  if (!invitation?.server) {
    if (/#./.test(link))
      throw new InvalidArgumentError(`${quote(text)} is not a link to a room or a game. Copy all of it.`);
    useServer(command, readAddress(link));
    return undefined;
  }
  if ((invitation.action === "replay") !== (kind === "game")) {
    const advice = kind === "game" ? "a room. Open it with join or watch" : "a finished game. Open it with replay";
    throw new InvalidArgumentError(`That link is to ${advice}.`);
  }
  useServer(command, invitation.server);
  return invitation.action === "replay" ? invitation.gameId : invitation.code;
}

/** `readTarget`, for a command that cannot do without a room. */
export function readRoom(command: Command, text: string): string {
  const code = readTarget(command, "room", text);
  if (code === undefined) throw new InvalidArgumentError("That link names no room. A room's link ends like /#K7QX2M.");
  return code;
}

/** `readTarget`, for a command that takes a tournament's code. It may be spaced, quoted or in lower case. */
export function readTournament(command: Command, text: string): string {
  const code = bareCode(readTarget(command, "room", text) ?? "");
  if (isTournamentCode(code)) return code.toUpperCase();
  throw new InvalidArgumentError(`${quote(text)} names no tournament. Its code is T and six more characters.`);
}

function useServer(command: Command, server: string): void {
  const given = command.opts<CommonOptions>().server;
  // `--server` keeps its spelling: with an older token file, `/ttt` and `/ttt/` are two different players.
  if (given && isSameServer(given, server)) return;
  if (given && command.getOptionValueSource("server") === "cli") {
    throw new InvalidArgumentError(
      `The link is to ${shortAddress(server)}, but --server names ${shortAddress(given)}. Leave out --server.`,
    );
  }
  command.setOptionValue("server", server);
}

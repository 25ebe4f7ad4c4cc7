import { plainText } from "@tictactoe/shared/text";
import { mayResume } from "../game/viewpoint.js";
import { boardText } from "../terminal/board-text.js";
import type { Colourise } from "../terminal/colour.js";
import { exitMessage, type ShareLinks } from "../terminal/share-links.js";
import { matchUp, resultOf, scoreOf } from "../text/room.js";
import type { LastRoom, State } from "./state.js";

/** The lines that stay in the scrollback after the screen closes: the last board, and how to come back. */
export function exitSummary(state: State, links: ShareLinks, colourise: Colourise): string[] {
  const { lastRoom, connection } = state;
  const room = lastRoom ? roomSummary(lastRoom, links, colourise) : [];
  const isUnfinished = lastRoom !== undefined && !lastRoom.isClosed && mayResume(lastRoom);
  // For a player, `lastRoom` knows better than the list whether that one room is unfinished.
  const hasOther = state.resumable.some((code) => !lastRoom?.playerId || code !== lastRoom.room.code);
  if (isUnfinished || !hasOther || room.length === 0) {
    return [...room, exitMessage(links, connection.name, isUnfinished || hasOther)];
  }
  const command = links.commandFor("resume", "--name", connection.name);
  return [...room, `You have another game to finish. Come back to it with: ${command}`];
}

function roomSummary(lastRoom: LastRoom, links: ShareLinks, colourise: Colourise): string[] {
  const { room, playerId, isClosed } = lastRoom;
  const { game } = room;
  const code = plainText(room.code);
  const lines = game ? [`Room ${code}: ${matchUp(room)}`, "", ...boardText(game, colourise), ""] : [];
  if (game && !game.turn) lines.push(`Result: ${resultOf(room, game)}`, `Score: ${scoreOf(room)}`);
  if (isClosed) return lines;
  if (!playerId) return [...lines, `Watch again with: ${links.commandFor("watch", code)}`];
  if (!game && mayResume(lastRoom)) return [`Room ${code}. Your friend joins with: ${links.commandFor("join", code)}`];
  return lines;
}

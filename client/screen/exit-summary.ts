import { plainText } from "@tictactoe/shared/text";
import { mayResume } from "../game/viewpoint.js";
import { boardText } from "../terminal/board-text.js";
import type { Colourise } from "../terminal/colour.js";
import { exitMessage, replayLinkOf, resumeCommand, type ShareLinks } from "../terminal/share-links.js";
import { matchUp, resultOf, scoreOf } from "../text/room.js";
import type { LastRoom, Sharing, State } from "./state.js";

/** The lines that stay in the scrollback after the screen closes: the last board, and how to come back. */
export function exitSummary(state: State, links: ShareLinks, colourise: Colourise): string[] {
  const { lastRoom, connection, page, sharing } = state;
  const room = lastRoom ? roomSummary(lastRoom, sharing, links, colourise) : [];
  // A link to a server that stops with this process would lead nowhere.
  const pageUrl = sharing.share ? undefined : sharing.pageUrl;
  const replay = page.type === "replay" && pageUrl ? [replayLinkOf(pageUrl, page.review.game.id)] : [];
  const isUnfinished = lastRoom !== undefined && !lastRoom.isClosed && mayResume(lastRoom);
  // For a player, `lastRoom` knows better than the list whether that one room is unfinished.
  const hasOther = state.resumable.some((code) => !lastRoom?.playerId || code !== lastRoom.room.code);
  if (isUnfinished || !hasOther || room.length === 0) {
    return [...room, ...replay, exitMessage(links, connection.name, isUnfinished || hasOther)];
  }
  const command = resumeCommand(links, connection.name);
  return [...room, ...replay, `You have another game to finish. Come back to it with: ${command}`];
}

function roomSummary(lastRoom: LastRoom, sharing: Sharing, links: ShareLinks, colourise: Colourise): string[] {
  const { room, playerId, isClosed } = lastRoom;
  const { game } = room;
  const code = plainText(room.code);
  const lines = game ? [`Room ${code}: ${matchUp(room)}`, "", ...boardText(game, colourise), ""] : [];
  if (game && !game.turn) lines.push(`Result: ${resultOf(room, game)}`, `Score: ${scoreOf(room)}`);
  if (isClosed) return lines;
  if (!playerId) return [...lines, `Watch again with: ${links.commandFor("watch", code)}`];
  const join = sharing.isLocalOnly ? links.commandFor("join", code) : sharing.join.replace("CODE", code);
  if (!game && mayResume(lastRoom)) return [`Room ${code}. Your friend joins with: ${join}`];
  return lines;
}

import { isTournamentCode, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { boardText } from "../terminal/board-text.js";
import type { Colourise } from "../terminal/output.js";
import { comeBackCommand, exitMessage, replayLinkOf, resumeCommand, type ShareLinks } from "../terminal/share-links.js";
import { matchUp, resultOf, scoreOf } from "../text/room.js";
import { ownPartOf, titleOf, tournamentProgressOf } from "../text/tournament.js";
import { isEntrant, partOf } from "../view-models/followed-tournament.js";
import { mayResume } from "../view-models/viewpoint.js";
import type { LastRoom, Sharing, State } from "./state.js";

/** The lines that stay in the scrollback after the screen closes: the last board, and how to come back. */
export function exitSummary(state: State, links: ShareLinks, colourise: Colourise): string[] {
  const { tournament, resumable, connection } = state;
  if (tournament) return tournamentSummary(state, tournament.snapshot, links);
  const left = resumable
    .filter(isTournamentCode)
    .map((code) => `Back to tournament ${code}: ${comeBackCommand(links, "watch", code, connection.name)}`);
  const rooms = resumable.filter((code) => !isTournamentCode(code));
  return [...gamesSummary({ ...state, resumable: rooms }, links, colourise), ...left];
}

function tournamentSummary({ connection }: State, tournament: TournamentSnapshot, links: ShareLinks): string[] {
  const { playerId, name } = connection;
  const { code, state } = tournament;
  const part = partOf(tournament, playerId);
  const heading = `${titleOf(tournament)}: ${tournamentProgressOf(tournament, playerId)}`;
  if (state === "finished") {
    const place = part === "spectator" ? [] : [ownPartOf(tournament, playerId)];
    return [heading, ...place, `See the results with: ${links.commandFor("tournament", "results", plainText(code))}`];
  }
  if (!isEntrant(tournament, playerId))
    return [heading, `Come back with: ${comeBackCommand(links, "watch", code, name)}`];
  const kept = part === "playing" ? "Your game is on, and its clock is running." : "Your place is kept.";
  return [heading, `${kept} Come back with: ${comeBackCommand(links, "join", code, name)}`];
}

function gamesSummary(state: State, links: ShareLinks, colourise: Colourise): string[] {
  const { lastRoom, connection, page, sharing } = state;
  const room = lastRoom ? roomSummary(lastRoom, sharing, links, colourise) : [];
  // A link to a server that stops with this process would lead nowhere.
  const pageUrl = sharing.share ? undefined : sharing.pageUrl;
  const replay = page.type === "replay" && pageUrl ? [replayLinkOf(pageUrl, page.replay.state.review.game.id)] : [];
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
  const join = (sharing.isLocalOnly ? links : sharing).commandFor("join", code);
  if (!game && mayResume(lastRoom)) return [`Room ${code}. Your friend joins with: ${join}`];
  return lines;
}

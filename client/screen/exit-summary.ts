import { isTournamentCode, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { boardText } from "../terminal/board-text.js";
import type { Colourise } from "../terminal/output.js";
import { comeBackCommand, exitMessage, replayLinkOf } from "../terminal/share.js";
import { matchUp, resultOf, scoreOf } from "../text/room.js";
import { ownPartOf, titleOf, tournamentProgressOf } from "../text/tournament.js";
import { isEntrant, partOf } from "../view-models/standings.js";
import { mayResume } from "../view-models/viewpoint.js";
import type { App } from "./app.js";
import { isClosed } from "./navigation.js";
import type { RoomPage } from "./state.js";

/** The lines that stay in the scrollback after the screen closes: the last board, and how to come back. */
export function exitSummary(app: App, colourise: Colourise): string[] {
  if (app.tournament) return tournamentSummary(app, app.tournament.snapshot);
  const left = app.resumable
    .filter(isTournamentCode)
    .map(
      (code) =>
        `Back to tournament ${code}: ${comeBackCommand(app.context.links, app.client.player.name, "watch", code)}`,
    );
  return [...gamesSummary(app, colourise), ...left];
}

function tournamentSummary({ client, playerId, context: { links } }: App, tournament: TournamentSnapshot): string[] {
  const { name } = client.player;
  const { code, state } = tournament;
  const part = partOf(tournament, playerId);
  const heading = `${titleOf(tournament)}: ${tournamentProgressOf(tournament, playerId)}`;
  if (state === "finished") {
    const place = part === "spectator" ? [] : [ownPartOf(tournament, playerId)];
    return [heading, ...place, `See the results with: ${links.commandFor("tournament", "results", plainText(code))}`];
  }
  if (!isEntrant(tournament, playerId))
    return [heading, `Come back with: ${comeBackCommand(links, name, "watch", code)}`];
  const kept = part === "playing" ? "Your game is on, and its clock is running." : "Your place is kept.";
  return [heading, `${kept} Come back with: ${comeBackCommand(links, name, "join", code)}`];
}

function gamesSummary(app: App, colourise: Colourise): string[] {
  const { lastRoom, page, guests } = app;
  const [{ links }, { name }] = [app.context, app.client.player];
  const room = lastRoom ? roomSummary(app, lastRoom, colourise) : [];
  // A link to a server that stops with this process would lead nowhere.
  const pageUrl = guests.share ? undefined : guests.pageUrl;
  const review = page.type === "replay" && page.replay?.state.review;
  const replay = review && pageUrl ? [replayLinkOf(pageUrl, review.game.id)] : [];
  const isUnfinished = lastRoom !== undefined && !isClosed(lastRoom) && mayResume(lastRoom);
  // For a player, `lastRoom` knows better than the list whether that one room is unfinished.
  const known = lastRoom?.playerId && lastRoom.room.code;
  const hasOther = app.resumable.some((code) => !isTournamentCode(code) && code !== known);
  if (isUnfinished || !hasOther || room.length === 0)
    return [...room, ...replay, exitMessage(links, name, isUnfinished || hasOther)];
  return [
    ...room,
    ...replay,
    `You have another game to finish. Come back to it with: ${comeBackCommand(links, name, "resume")}`,
  ];
}

function roomSummary({ guests, context: { links } }: App, lastRoom: RoomPage, colourise: Colourise): string[] {
  const { room, playerId } = lastRoom;
  const { game } = room;
  const code = plainText(room.code);
  const lines = game ? [`Room ${code}: ${matchUp(room)}`, "", ...boardText(game, colourise), ""] : [];
  if (game && !game.turn) lines.push(`Result: ${resultOf(room, game)}`, `Score: ${scoreOf(room)}`);
  if (isClosed(lastRoom)) return lines;
  if (!playerId) return [...lines, `Watch again with: ${links.commandFor("watch", code)}`];
  const join = (guests.isLocalOnly ? links : guests).commandFor("join", code);
  if (!game && mayResume(lastRoom)) return [`Room ${code}. Your friend joins with: ${join}`];
  return lines;
}

// Draws the tournament's page.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { minutesAndSeconds } from "../../text/phrases.js";
import { closeReasonOf } from "../../text/room.js";
import {
  awaitedOf,
  countdownNameOf,
  formatOf,
  outcomeOf,
  ownPartOf,
  titleOf,
  tournamentProgressOf,
} from "../../text/tournament.js";
import { resultSeenBy } from "../../text/viewpoint.js";
import { mayEnter } from "../../view-models/followed-tournament.js";
import { entrantCountOf } from "../../view-models/tournament.js";
import { hasWon, symbolToPlay } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { ownGameIn } from "../navigation.js";
import type { CurrentTournament, TournamentPage } from "../state.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { codeRow, invitationRows } from "../widgets/invitation.js";
import {
  beside,
  centre,
  centreEach,
  clip,
  fit,
  fitBlock,
  flow,
  middle,
  type Row,
  type Style,
  span,
  spread,
  wrap,
} from "../widgets/layout.js";
import { boardGrid } from "../widgets/preview.js";
import { podium, standingsTable } from "../widgets/standings.js";
import { boardGridFor, GUTTER, hasRoomForBoth, hintsOn, layoutFor, showsInvitation } from "./tournament.js";

/** The invitation, or the standings beside the games or the winners. */
export function viewTournament(app: App, page: TournamentPage): Content {
  const [{ display }, { tournament }] = [app, page];
  const { snapshot } = tournament;
  const common: Omit<Content, "body"> = {
    corner: [span(isNarrow(display) ? "" : "tournament ", "dim"), span(snapshot.code, "bold")],
    isTall: true,
    message: messageOf(app, page),
    keys: [
      snapshot.standings.length > 0 && !isNarrow(display) && [glyphsFor(display).upDown, "choose"],
      ...hintsOn(app, page),
    ],
  };
  if (showsInvitation(page)) return { ...common, ...viewInvitation(app, page) };

  const { footer, headingRows, tableWidth, sideWidth, height: fullHeight } = layoutFor(display);
  return {
    ...common,
    footer,
    body(width, space) {
      const height = Math.min(fullHeight, space - headingRows);
      const marks = { ownId: app.playerId, selected: page.selected };
      const table = fitBlock(standingsTable(snapshot, marks, display, tableWidth, height), tableWidth, height);
      const side = sideWidth > 0 ? sideOf(app, tournament, sideWidth, height) : [];
      const columns = side.length > 0 ? beside(table, fitBlock(side, sideWidth, height), GUTTER) : table;
      const heading = headingOf(app, tournament, sideWidth > 0 ? tableWidth + GUTTER + sideWidth : width);
      const blank = headingRows > 1 ? [[]] : [];
      const top = [...(headingRows > 3 ? blank : []), ...heading, ...blank];
      return [...centre(top, width), ...centre(columns, width)];
    },
  };
}

/** The title and the format over a bar of the games played, or of an arena's time. A low window has one row. */
function headingOf({ display, now }: App, { snapshot, endsAt }: CurrentTournament, width: number): Row[] {
  const { played, unplayed = 0, total, round = 0, rounds, seconds, state } = snapshot;
  const secondsLeft = Math.ceil(Math.max(0, (endsAt ?? now) - now) / 1000);
  const isTimed = endsAt !== undefined && mayEnter(snapshot);
  const games = `${played - unplayed}${total === undefined ? "" : ` of ${total - unplayed}`} played`;
  const count = span(rounds ? `round ${round} of ${rounds}` : games, isTimed ? "dim" : "bold");
  const time = span(`${minutesAndSeconds(secondsLeft)} ${countdownNameOf(snapshot)}`, "bold");
  const title = span(titleOf(snapshot), "bold");
  if (layoutFor(display).headingRows === 1) return [spread([title], [isTimed ? time : count], width)];

  const figures = isTimed ? [count, span("  "), time] : [count];
  const done = rounds ? round / rounds : played / (total || 1);
  const share = seconds ? (isTimed ? 1 - secondsLeft / seconds : Number(state !== "open")) : done;
  const length = Math.max(0, width - figures.reduce((sum, each) => sum + each.width, 2));
  const full = Math.floor(length * Math.max(0, Math.min(1, share)));
  const glyphs = glyphsFor(display);
  const bar = [
    span(glyphs.heavyBox.across.repeat(full), "good", "bold"),
    span(glyphs.across.repeat(length - full), "dim"),
  ];
  const format = span(formatOf(snapshot), "dim");
  return [spread([title], title.width + format.width < width ? [format] : [], width), spread(bar, figures, width)];
}

/** The winners; or the player's game while they have one or its result to look at; or other people's games. */
function sideOf(app: App, { snapshot, boards, part }: CurrentTournament, width: number, height: number): Row[] {
  const { display } = app;
  if (snapshot.state === "open") return [];
  if (snapshot.state === "finished")
    return snapshot.played > 0 ? podium(snapshot.standings, display, width, height) : [];
  const own = ["playing", "resting"].includes(part) && ownGameIn(app)?.room;
  if (own) return boardGrid([own], { count: 1, columns: 1, width, height }, display, false);
  const grid = boardGridFor(display, snapshot);
  const { rooms } = boards.state;
  if (rooms.length > 0 && grid.count > 0) return boardGrid(rooms, grid, display, true);
  const idle = snapshot.playing.length > 0 ? "" : "Waiting for two entrants to be ready.";
  return middle(centreEach(wrap(idle, width, "dim"), width), height >> 1);
}

function messageOf(app: App, page: TournamentPage): Row[] {
  const { snapshot, part } = page.tournament;
  const width = innerWidth(app.display);
  const { playerId } = app;
  const own = ownGameIn(app);
  const game = own?.room.game;
  const line = (text: string, ...styles: Style[]): Row => clip([span(text, ...styles)], width);
  if (part === "playing") {
    const news = own && symbolToPlay(own) ? "It is your move!" : "Your game is on.";
    return wrap(`${news} Press Enter to go to it.`, width, "warn", "bold");
  }
  const result =
    own && game?.turn === null ? [line(resultSeenBy(own, game), hasWon(own, game) ? "good" : "bold", "bold")] : [];
  const closeReason = game?.turn && app.lastRoom?.closeReason;
  if (closeReason) result.push(...wrap(closeReasonOf(closeReason, undefined, true), width, "warn", "bold"));
  if (part === "resting") {
    const prompt = isNarrow(app.display)
      ? "Press Enter when you are ready."
      : "Press Enter when you are ready for your next game.";
    return [...result, line(prompt, "good")];
  }
  if (snapshot.cancelled) return wrap(tournamentProgressOf(snapshot), width, "bold");
  if (snapshot.state === "finished") {
    const outcome = `Finished. ${outcomeOf(snapshot)}`.trim();
    if (part === "spectator") return wrap(outcome, width, "bold");
    return [line(outcome, "bold"), line(ownPartOf(snapshot, playerId), "good")];
  }
  if (snapshot.finishing) return wrap(tournamentProgressOf(snapshot), width);
  if (result.length > 0 && (part === "done" || part === "withdrawn"))
    return [...result, line(ownPartOf(snapshot, playerId))];
  const awaited = part !== "withdrawn" && awaitedOf(snapshot, playerId);
  if (awaited) return wrap(awaited, width, "warn");
  if (part !== "spectator") return wrap(ownPartOf(snapshot, playerId), width, part === "withdrawn" ? "warn" : "good");
  if (snapshot.state !== "open") return [];
  if (snapshot.organiser !== playerId) return [line("The organiser will start it.", "dim")];
  const mayShare = app.guests.isLocalOnly && showsInvitation(page) && !isNarrow(app.display);
  const advice = mayShare ? "s to let phones and other computers in, and b to begin" : "b when everybody is in";
  return [line(`Press ${advice}.`, "good")];
}

const LIST_WIDTH = 28;
const WIDEST_INVITATION = 88;

/** The code, the link and the QR code. The entrants are a list beside them in a wide window, and else a paragraph. */
function viewInvitation(app: App, page: TournamentPage): Pick<Content, "body" | "footer" | "isForCopying"> {
  const [{ display }, { snapshot }] = [app, page.tournament];
  const hasList = snapshot.state === "open" && hasRoomForBoth(display);
  return {
    isForCopying: true,
    footer: { messageRows: 1, keyRows: isNarrow(display) ? 2 : 1 },
    body(width, height) {
      if (!hasList) return invitationOf(app, snapshot, width, height, display.height >= 20 ? 5 : 1);
      const left = Math.min(WIDEST_INVITATION, width - LIST_WIDTH - GUTTER);
      const invitation = invitationOf(app, snapshot, left, height, 0).map((row) => fit(row, left));
      const listHeight = Math.min(height - 1, Math.max(invitation.length, snapshot.standings.length + 1));
      const marks = { ownId: app.playerId, selected: page.selected };
      const list = standingsTable(snapshot, marks, display, LIST_WIDTH, listHeight);
      return centre(beside(invitation, fitBlock(list, LIST_WIDTH, listHeight), GUTTER), width);
    },
  };
}

function invitationOf(app: App, snapshot: TournamentSnapshot, width: number, height: number, nameRows: number): Row[] {
  const { pageUrl, commandFor } = app.guests;
  const { code } = snapshot;
  const isRoomy = app.display.height >= 20;
  const blank: Row[] = isRoomy ? [[]] : [];
  const heading = (columns: number): Row[] => [
    clip([span(titleOf(snapshot), "bold")], columns),
    ...(isRoomy ? wrap(formatOf(snapshot), columns, "dim") : []),
    ...blank,
    codeRow(code),
    ...(nameRows > 0 ? [...blank, ...entrantRows(app, snapshot, columns, nameRows)] : []),
  ];
  if (pageUrl) return invitationRows(app, { code, pageUrl, heading, details: () => [] }, width, height);
  const command = commandFor("join", code);
  return centreEach([...heading(width), [], [span("Enter with:", "dim")], ...wrap(command, width, "bold")], width);
}

/** How many have entered, and as many of their names as fit in `most` rows. The viewer's own comes first. */
function entrantRows(app: App, snapshot: TournamentSnapshot, width: number, most: number): Row[] {
  const isOwn = ({ id }: { id: string }): boolean => id === app.playerId;
  const { standings } = snapshot;
  const names = [...standings.filter(isOwn), ...standings.filter((each) => !isOwn(each))].map((entrant, index): Row => {
    const text = `${entrant.name}${index < standings.length - 1 ? "," : ""}`;
    return [isOwn(entrant) ? span(text, "good", "bold") : span(text)];
  });
  const rows = flow([[span(`${entrantCountOf(snapshot)}${names.length > 0 ? ":" : ""}`, "bold")], ...names], width, 1);
  const rest = flow(rows.splice(most - 1), Infinity, 1);
  return [...rows, ...rest].map((row) => clip(row, width));
}

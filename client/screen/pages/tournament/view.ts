import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { mayEnter, standingOf } from "../../../game/tournament.js";
import { hasWon, symbolToPlay } from "../../../game/viewpoint.js";
import { minutesAndSeconds } from "../../../text/numbers.js";
import { closeReasonOf } from "../../../text/room.js";
import { awaitedOf, formatOf, outcomeOf, ownPartOf, titleOf, tournamentProgressOf } from "../../../text/tournament.js";
import { resultSeenBy } from "../../../text/viewpoint.js";
import type { State } from "../../state.js";
import { boardGrid } from "../../widgets/board-grid.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../../widgets/frame.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import {
  beside,
  centre,
  centreEach,
  clip,
  fitBlock,
  middle,
  type Row,
  type Style,
  span,
  spread,
  wrap,
} from "../../widgets/layout.js";
import { podium } from "../../widgets/podium.js";
import { entrantCountOf, standingsTable } from "../../widgets/standings.js";
import { type CurrentTournament, ownGameIn, ownPart } from "./current.js";
import { viewInvitation } from "./invitation.js";
import { boardGridFor, GUTTER, layoutFor, showsInvitation } from "./layout.js";
import { actionsOn, type TournamentPage } from "./page.js";

/** The invitation, or the standings beside the games or the winners. */
export function viewTournament(state: State, page: TournamentPage): Content {
  const { tournament, display } = state;
  if (!tournament) return { corner: [], message: [], keys: [], body: () => [] };
  const { snapshot } = tournament;
  const corner = [span(isNarrow(display) ? "" : "tournament ", "dim"), span(snapshot.code, "bold")];
  const common = {
    corner,
    isTall: true,
    message: messageOf(state, page, snapshot),
    keys: keysOf(state, page, snapshot),
  };
  if (showsInvitation(page, snapshot)) return { ...common, ...viewInvitation(state, page, snapshot) };

  const { footer, headingRows, tableWidth, sideWidth, height: fullHeight } = layoutFor(display);
  return {
    ...common,
    footer,
    body(width, space) {
      const height = Math.min(fullHeight, space - headingRows);
      const marks = { ownId: state.connection.playerId, selected: page.selected };
      const table = fitBlock(standingsTable(snapshot, marks, display, tableWidth, height), tableWidth, height);
      const side = sideWidth > 0 ? sideOf(state, tournament, sideWidth, height) : [];
      const columns = side.length > 0 ? beside(table, fitBlock(side, sideWidth, height), GUTTER) : table;
      const heading = headingOf(state, tournament, sideWidth > 0 ? tableWidth + GUTTER + sideWidth : width);
      const blank = headingRows > 1 ? [[]] : [];
      const top = [...(headingRows > 3 ? blank : []), ...heading, ...blank];
      return [...centre(top, width), ...centre(columns, width)];
    },
  };
}

/** The title and the format over a bar of the games played, or of an arena's time. A low window has one row. */
function headingOf({ display, now }: State, { snapshot, endsAt }: CurrentTournament, width: number): Row[] {
  const { played, total, seconds, state } = snapshot;
  const secondsLeft = Math.ceil(Math.max(0, (endsAt ?? now) - now) / 1000);
  const isTimed = endsAt !== undefined && mayEnter(snapshot);
  const count = span(`${played}${total === undefined ? "" : ` of ${total}`} played`, isTimed ? "dim" : "bold");
  const time = span(`${minutesAndSeconds(secondsLeft)} left`, "bold");
  const title = span(titleOf(snapshot), "bold");
  if (layoutFor(display).headingRows === 1) return [spread([title], [isTimed ? time : count], width)];

  const figures = isTimed ? [count, span("  "), time] : [count];
  const share = seconds ? (isTimed ? 1 - secondsLeft / seconds : Number(state !== "open")) : played / (total || 1);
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
function sideOf(state: State, { snapshot, boards }: CurrentTournament, width: number, height: number): Row[] {
  const { display } = state;
  if (snapshot.state === "open") return [];
  if (snapshot.state === "finished")
    return snapshot.played > 0 ? podium(snapshot.standings, display, width, height) : [];
  const own = ["playing", "resting"].includes(ownPart(state, snapshot)) && ownGameIn(state)?.room;
  if (own) return boardGrid([own], { count: 1, columns: 1, width, height }, display, false);
  const grid = boardGridFor(display, snapshot);
  if (boards.length > 0 && grid.count > 0) return boardGrid(boards, grid, display, true);
  const idle = snapshot.playing.length > 0 ? "" : "Waiting for two entrants to be ready.";
  return middle(centreEach(wrap(idle, width, "dim"), width), height >> 1);
}

function messageOf(state: State, page: TournamentPage, snapshot: TournamentSnapshot): Row[] {
  const width = innerWidth(state.display);
  if (page.question) return wrap(`${questionOf(state, page.question, snapshot)} (y/n)`, width, "warn", "bold");
  const { playerId } = state.connection;
  const part = ownPart(state, snapshot);
  const own = ownGameIn(state);
  const game = own?.room.game;
  const line = (text: string, ...styles: Style[]): Row => clip([span(text, ...styles)], width);
  if (part === "playing") {
    const news = own && symbolToPlay(own) ? "It is your move!" : "Your game is on.";
    return wrap(`${news} Press Enter to go to it.`, width, "warn", "bold");
  }
  const result =
    own && game?.turn === null ? [line(resultSeenBy(own, game), hasWon(own, game) ? "good" : "bold", "bold")] : [];
  const closeReason = game?.turn && state.lastRoom?.closeReason;
  if (closeReason) result.push(...wrap(closeReasonOf(closeReason), width, "warn", "bold"));
  if (part === "resting") {
    const prompt = isNarrow(state.display)
      ? "Press Enter when you are ready."
      : "Press Enter when you are ready for your next game.";
    return [...result, line(prompt, "good")];
  }
  if (snapshot.state === "finished") {
    const outcome = `Finished. ${outcomeOf(snapshot)}`.trim();
    if (part === "spectator") return wrap(outcome, width, "bold");
    return [line(outcome, "bold"), line(ownPartOf(snapshot, playerId), "good")];
  }
  if (snapshot.finishing) return wrap(tournamentProgressOf(snapshot), width);
  const awaited = part !== "withdrawn" && awaitedOf(snapshot, playerId);
  if (awaited) return wrap(awaited, width, "warn");
  if (part !== "spectator") return wrap(ownPartOf(snapshot, playerId), width, part === "withdrawn" ? "warn" : "good");
  if (snapshot.state !== "open") return [];
  if (snapshot.organiser !== playerId) return [line("The organiser will start it.", "dim")];
  const mayShare = state.sharing.isLocalOnly && showsInvitation(page, snapshot) && !isNarrow(state.display);
  return [
    line(
      mayShare ? "Press s to let phones and other computers in, and b to begin." : "Press b when everybody is in.",
      "good",
    ),
  ];
}

function questionOf(
  { connection }: State,
  question: NonNullable<TournamentPage["question"]>,
  snapshot: TournamentSnapshot,
): string {
  if (question.action === "start") return `${entrantCountOf(snapshot)}. Begin anyway?`;
  if (question.action !== "withdraw") return "Finish the tournament? Games in progress are played out.";
  const isOwn = question.player === connection.playerId;
  const who = isOwn ? "" : ` ${standingOf(snapshot, question.player)?.name ?? "them"}`;
  if (snapshot.state === "open") return `Withdraw${who}?`;
  return `Withdraw${who} for good?${snapshot.games ? ` ${isOwn ? "You" : "They"} lose every unplayed game.` : ""}`;
}

function keysOf(state: State, page: TournamentPage, snapshot: TournamentSnapshot): KeyHint[] {
  const { display } = state;
  if (page.question)
    return [
      ["y", page.question.action],
      ["n", "carry on"],
    ];
  const hints = actionsOn(state, page, snapshot).map(
    ({ key, label }): KeyHint => [key.replace("escape", "esc"), label],
  );
  const mayChoose = snapshot.standings.length > 0 && !isNarrow(display);
  return [...(mayChoose ? [[glyphsFor(display).upDown, "choose"] as const] : []), ...hints, ["q", "quit"]];
}

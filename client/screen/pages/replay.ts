import { formatMove, type Move, SYMBOLS, symbolAtPly } from "@tictactoe/shared/rules";
import { replayLinkOf } from "../../terminal/share-links.js";
import {
  captionOf,
  commentOn,
  conclusionOf,
  endingOf,
  endNoteOf,
  flagOf,
  NOT_PLAYED,
  outlookOf,
  punishmentStep,
  shortEndingOf,
} from "../../text/review.js";
import { levelNameOf, matchUp, nameOf } from "../../text/room.js";
import { offered } from "../../view-models/model.js";
import type { ReplayState } from "../../view-models/replay.js";
import { betterThan, type JudgedMove, type Review } from "../../view-models/review.js";
import type { App } from "../app.js";
import { actionForKey, hintsFor, takeAction } from "../requests.js";
import type { ReplayPage } from "../state.js";
import { boardBeside, coachLayout, symbolOn } from "../widgets/board.js";
import type { DrawnBoard } from "../widgets/cells.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { graphOf } from "../widgets/graph.js";
import {
  clickable,
  clip,
  type Display,
  fit,
  type Input,
  type Row,
  SELECTED,
  type Style,
  scrollTo,
  span,
  wrap,
} from "../widgets/layout.js";
import { ARROWS } from "../widgets/list.js";

/** Steps through the moves, or takes one of the replay's actions. */
export function updateReplay(app: App, page: ReplayPage, { key = "", item }: Input): void {
  const { replay } = page;
  const { punished, step, moves } = replay.state;
  const action = actionForKey(key, offered(replay.actions));
  const arrow = ARROWS.get(key === "enter" || (punished && key === "w") ? "right" : key);
  if (item !== undefined) replay.stepTo(item);
  else if (action) takeAction(app, action);
  else if (arrow) replay.stepTo(step + arrow.row + arrow.col);
  else if (key === "home") replay.stepTo(punished ? 1 : 0);
  else if (key === "end") replay.stepTo(moves.length);
  else if (key === "s") app.notice = linkOf(app, page);
  else if (key === "escape") page.goBack();
}

function linkOf({ guests: { pageUrl } }: App, { replay, isFromFile }: ReplayPage): string | undefined {
  return pageUrl && !isFromFile ? replayLinkOf(pageUrl, replay.state.review.game.id) : undefined;
}

/** With fewer rows than these, the panel leaves out the players, and has a lower graph. */
const ROWS_FOR = { players: 12, tallGraph: 17 };

/** A finished game at one of its moves, beside a graph and the list of them all. */
export function viewReplay(app: App, page: ReplayPage): Content {
  const [{ display }, { replay }] = [app, page];
  const { review, shown, judged, punished, picture } = replay.state;
  const { game } = review;
  const keys: KeyHint[] = [[glyphsFor(display).leftRight, "step"], ...hintsFor(replay.actions, display)];
  if (judged && punished) return { ...viewPunishment(replay.state, judged, display), keys };
  if (linkOf(app, page) && !isNarrow(display)) keys.push(["s", "link"]);
  return {
    corner: [span("replay", "bold")],
    message: messageOf(replay.state, innerWidth(display)),
    keys: [...keys, ["esc", "back"]],
    ...coachLayout(game.rules, display),
    body: (_, height) =>
      boardBeside(picture, display, height, (width, board) => {
        const players = height >= ROWS_FOR.players ? [...playersOf(review, board, width), []] : [];
        const graph = graphOf(review.verdicts, shown, glyphsFor(display), width, height >= ROWS_FOR.tallGraph ? 5 : 3);
        const above = game.moves.length > 0 ? [...players, ...graph] : players;
        return [...above, ...moveList(replay.state, display, width, Math.max(1, height - above.length))];
      }),
  };
}

function messageOf(replay: ReplayState, width: number): Row[] {
  const { review, shown } = replay;
  const { game } = review;
  const endNote = endNoteOf(replay);
  if (endNote) {
    const move = shown > 0 ? [`${captionOf(review, shown)}.`, ...commentOn(review, shown)].join(" ") : "";
    return [...wrap(endNote, width, "bad", "bold"), ...wrap(move, width)];
  }
  if (shown === 0)
    return [...wrap(matchUp(game), width, "bold"), ...wrap(`${endingOf(game)} ${conclusionOf(review)}`, width)];
  const [verdict = "", reason = outlookOf(replay) ?? ""] = commentOn(review, shown);
  const styles: Style[] = betterThan(review, shown) ? ["warn", "bold"] : [];
  return [
    clip([span(captionOf(review, shown), "bold")], width),
    ...wrap(verdict, width, ...styles),
    ...wrap(reason, width),
  ];
}

function playersOf({ game }: Review, board: DrawnBoard, width: number): Row[] {
  const players = SYMBOLS.map((symbol): Row => {
    const { level } = game.players[symbol];
    return [
      span(" "),
      symbolOn(board, symbol),
      span(` ${nameOf(game, symbol)}`),
      span(level ? ` (${levelNameOf(level)})` : "", "dim"),
    ];
  });
  return [...players, [span(` ${shortEndingOf(game)}`, "bold")]].map((row) => fit(row, width));
}

function moveList({ review, shown, moves }: ReplayState, display: Display, width: number, height: number): Row[] {
  const texts = moves.map(({ ply, move, verdict }) => moveText(ply, move) + flagOf(verdict)[width > 22 ? 0 : 1]);
  const rows = ["    start", ...texts].map((text, number) => {
    const label = listed(text, number === shown, betterThan(review, number) ? ["warn"] : [], display, width);
    return clickable(label, { item: number });
  });
  return scrolled(rows, shown, height);
}

/** The board after some moves of a punishment. Everything round it says that they were not played. */
function viewPunishment(replay: ReplayState, judged: JudgedMove, display: Display): Omit<Content, "keys"> {
  const { rules } = judged.game;
  const { picture, moves, step: steps } = replay;
  const width = innerWidth(display);
  return {
    corner: [span("what if", "warn", "bold")],
    message: [
      ...wrap(NOT_PLAYED, width, "warn", "bold"),
      ...wrap(`${steps} of ${moves.length}: ${punishmentStep(judged, steps)}.`, width, "bold"),
    ],
    ...coachLayout(rules, display),
    body: (_, height) =>
      boardBeside(picture, display, height, (listWidth) => {
        const rows = [judged, ...moves].map(({ ply, move }, step) =>
          listed(moveText(ply, move), step === steps, step === 0 ? ["dim"] : ["warn"], display, listWidth),
        );
        return [fit([span(" What if...", "warn", "bold")], listWidth), ...scrolled(rows, steps, height - 1)];
      }),
  };
}

function moveText(ply: number, move: Move): string {
  return `${String(ply + 1).padStart(3)} ${symbolAtPly(ply)} ${formatMove(move).padEnd(4)}`;
}

function listed(text: string, isSelected: boolean, styles: Style[], display: Display, width: number): Row {
  const selected = span(`${glyphsFor(display).pointer}${text}`.padEnd(width), ...SELECTED);
  return fit([isSelected ? selected : span(` ${text}`, ...styles)], width);
}

function scrolled(rows: readonly Row[], selected: number, height: number): Row[] {
  const first = scrollTo(selected, rows.length, height);
  return rows.slice(first, first + height);
}

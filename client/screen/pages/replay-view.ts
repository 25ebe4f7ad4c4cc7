import { formatMove, type Move, SYMBOLS, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import { gameAfter, type JudgedMove, punishmentOf } from "../../game/judged-move.js";
import { betterThan, judgedMove, mistakesIn, type Review } from "../../game/review.js";
import { gameAt } from "../../game/steps.js";
import {
  captionOf,
  commentOn,
  conclusionOf,
  dangersOf,
  endingOf,
  flagOf,
  NOT_PLAYED,
  punishmentStep,
  shortEndingOf,
} from "../../text/review.js";
import { matchUp, nameOf } from "../../text/room.js";
import type { State } from "../state.js";
import { boardBeside, type DrawnBoard } from "../widgets/board.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { clickable, clip, type Display, fit, type Row, type Style, scrollTo, span, wrap } from "../widgets/layout.js";
import { coachLayout, symbolOn } from "./coach-layout.js";
import type { ReplayPage } from "./replay.js";

/** With fewer rows than this, the list of moves has the panel to itself. */
const ROWS_FOR_PLAYERS = 10;

/** A finished game at one of its moves, beside the list of them all. */
export function viewReplay({ display, sharing }: State, page: ReplayPage): Content {
  const { review, shown, punished } = page;
  const { game } = review;
  const judged = judgedMove(review, shown);
  if (judged && punished) return viewPunishment(judged, punished, display);
  const better = betterThan(review, shown);
  const isShort = isNarrow(display);
  const keys: (KeyHint | false)[] = [
    [glyphsFor(display).leftRight, "step"],
    judged?.verdict.refutation !== undefined && ["w", isShort ? "why" : "show why"],
    mistakesIn(review).length > 0 && ["m", "mistake"],
    ["p", better ? "try again" : "play on"],
    sharing.pageUrl !== undefined && !isShort && ["s", "link"],
    ["esc", "back"],
    ["q", "quit"],
  ];
  const picture = {
    game: gameAt(game, shown),
    better,
    threats: judged && dangersOf(judged),
  };
  return {
    corner: [span("replay", "bold")],
    message: messageOf(review, shown, innerWidth(display)),
    keys: keys.filter((key) => key !== false),
    ...coachLayout(game.rules, display),
    body: (_, height) =>
      boardBeside(picture, display, height, (width, board) => {
        const players = height >= ROWS_FOR_PLAYERS ? [...playersOf(review, board, width), []] : [];
        return [...players, ...moveList(page, display, width, height - players.length)];
      }),
  };
}

function messageOf(review: Review, shown: number, width: number): Row[] {
  const { game } = review;
  if (game.fault && shown === game.moves.length) {
    const move = shown > 0 ? [`${captionOf(review, shown)}.`, ...commentOn(review, shown)].join(" ") : "";
    return [...wrap(endingOf(game), width, "bad", "bold"), ...wrap(move, width)];
  }
  if (shown === 0)
    return [...wrap(matchUp(game), width, "bold"), ...wrap(`${endingOf(game)} ${conclusionOf(review)}`, width)];
  const [verdict = "", reason = ""] = commentOn(review, shown);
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
      span(level ? ` (${level})` : "", "dim"),
    ];
  });
  return [...players, [span(` ${shortEndingOf(game)}`, "bold")]].map((row) => fit(row, width));
}

function moveList({ review, shown }: ReplayPage, display: Display, width: number, height: number): Row[] {
  const texts = review.game.moves.map((cell, ply) => {
    const [long, short] = flagOf(review.verdicts[ply]);
    return moveText(ply, toMove(cell)) + (width > 22 ? long : short);
  });
  const rows = ["    start", ...texts].map((text, number) => {
    const label = listed(text, number === shown, betterThan(review, number) ? ["warn"] : [], display, width);
    return clickable(label, { type: "item", index: number });
  });
  return scrolled(rows, shown, height);
}

/** The board after some moves of a punishment. Everything round it says that they were not played. */
function viewPunishment(judged: JudgedMove, steps: number, display: Display): Content {
  const { rules } = judged.game;
  const line = punishmentOf(judged);
  const width = innerWidth(display);
  return {
    corner: [span("what if", "warn", "bold")],
    message: [
      ...wrap(NOT_PLAYED, width, "warn", "bold"),
      ...wrap(`${steps} of ${line.length}: ${punishmentStep(judged, steps)}.`, width, "bold"),
    ],
    keys: [
      [glyphsFor(display).leftRight, "step"],
      ["esc", "back to the game"],
      ["q", "quit"],
    ],
    ...coachLayout(rules, display),
    body: (_, height) =>
      boardBeside({ game: gameAfter(judged, steps) }, display, height, (listWidth) => {
        const rows = [judged.move, ...line].map((move, step) =>
          listed(
            moveText(judged.ply + step, move),
            step === steps,
            step === 0 ? ["dim"] : ["warn"],
            display,
            listWidth,
          ),
        );
        return [fit([span(" What if...", "warn", "bold")], listWidth), ...scrolled(rows, steps, height - 1)];
      }),
  };
}

function moveText(ply: number, move: Move): string {
  return `${String(ply + 1).padStart(3)} ${symbolAtPly(ply)} ${formatMove(move).padEnd(4)}`;
}

function listed(text: string, isSelected: boolean, styles: Style[], display: Display, width: number): Row {
  const selected = span(`${glyphsFor(display).pointer}${text}`.padEnd(width), "good", "bold", "inverse");
  return fit([isSelected ? selected : span(` ${text}`, ...styles)], width);
}

function scrolled(rows: readonly Row[], selected: number, height: number): Row[] {
  const first = scrollTo(selected, rows.length, height);
  return rows.slice(first, first + height);
}

import type { Verdict } from "@tictactoe/shared/protocol";
import { formatMove, type Move, SYMBOLS, symbolAtPly } from "@tictactoe/shared/rules";
import { replayLinkOf } from "../../terminal/share.js";
import { commentaryOn, endingOf, flagOf, REVIEWING, shortEndingOf } from "../../text/review.js";
import { levelNameOf, matchUp, nameOf } from "../../text/room.js";
import { offered } from "../../view-models/model.js";
import { isProved, ReplayModel, type ReplayState, type Review } from "../../view-models/review.js";
import type { App } from "../app.js";
import { actionForKey, hintsFor, openHome, takeAction } from "../navigation.js";
import { boardBeside, coachLayout, symbolOn } from "../widgets/board.js";
import type { DrawnBoard } from "../widgets/cells.js";
import { type Content, frame, innerWidth, isNarrow } from "../widgets/frame.js";
import { type Glyphs, glyphsFor } from "../widgets/glyphs.js";
import {
  clickable,
  clip,
  type Display,
  fit,
  gap,
  type Input,
  type Row,
  SELECTED,
  type Span,
  type Style,
  scrolled,
  span,
  wrap,
} from "../widgets/layout.js";
import { ARROWS } from "../widgets/list.js";

/** Opens the replay of a game, and says meanwhile that it is being reviewed. */
export function requestReplay(app: App, gameId: string, goBack: () => void): void {
  app.notice = REVIEWING;
  app.request(app.client.review(gameId), (review) => openReplay(app, review, goBack));
}

/** Unlike other pages a replay does not leave the room that was showing, or the opponent would be told that the player had gone. */
export function openReplay(app: App, review: Review, goBack = () => openHome(app), isFromFile = false): void {
  const replay = new ReplayModel(review, app.playerId);
  const { pageUrl } = app.guests;
  // A game from a file is on no server, so it has no link.
  const link = pageUrl && !isFromFile ? replayLinkOf(pageUrl, review.game.id) : undefined;
  const update = ({ key = "", item }: Input): void => {
    const { punished, step, moves } = replay.state;
    const action = actionForKey(key, offered(replay.actions));
    const arrow = ARROWS.get(key === "enter" || (punished && key === "w") ? "right" : key);
    if (item !== undefined) replay.stepTo(item);
    else if (action) takeAction(app, action);
    else if (arrow) replay.stepTo(step + arrow.row + arrow.col);
    else if (key === "home") replay.stepTo(punished ? 1 : 0);
    else if (key === "end") replay.stepTo(moves.length);
    else if (key === "s") app.notice = link;
    else if (key === "escape") goBack();
  };
  app.cancelPending();
  app.notice = undefined;
  app.page = { type: "replay", replay, update, view: () => frame(app, viewReplay(app, replay, link)) };
}

/** With fewer rows than these, the panel leaves out the players, and has a lower graph. */
const ROWS_FOR = { players: 12, tallGraph: 17 };

/** A finished game at one of its moves, beside a graph and the list of them all. */
function viewReplay({ display }: App, { state, actions }: ReplayModel, link?: string): Content {
  const { review, picture } = state;
  const whatIf = state.punished > 0;
  return {
    corner: [whatIf ? span("what if", "warn", "bold") : span("replay", "bold")],
    message: messageOf(state, innerWidth(display)),
    keys: [
      [glyphsFor(display).leftRight, "step"],
      ...hintsFor(actions, display),
      !whatIf && !isNarrow(display) && link !== undefined && ["s", "link"],
      !whatIf && ["esc", "back"],
    ],
    ...coachLayout(review.game.rules, display),
    body: (_, height) =>
      boardBeside(picture, display, height, (width, board) => {
        if (whatIf) return [[span(" What if...", "warn", "bold")], ...moveList(state, display, width, height - 1)];
        const players = height >= ROWS_FOR.players ? [...playersOf(review, board), []] : [];
        const graph = graphOf(state, glyphsFor(display), width, height >= ROWS_FOR.tallGraph ? 5 : 3);
        const above = review.game.moves.length > 0 ? [...players, ...graph] : players;
        return [...above, ...moveList(state, display, width, Math.max(1, height - above.length))];
      }),
  };
}

function messageOf(state: ReplayState, width: number): Row[] {
  const { review, shown, punished, picture } = state;
  const { caption, verdict = "", reason = "", outlook = "", endNote } = commentaryOn(state);
  if (punished) return [...wrap(verdict, width, "warn", "bold"), ...wrap(`${caption}.`, width, "bold")];
  if (endNote)
    return [
      ...wrap(endNote, width, "bad", "bold"),
      ...wrap(shown > 0 ? `${caption}. ${verdict} ${reason}` : "", width),
    ];
  if (shown === 0)
    return [...wrap(matchUp(review.game), width, "bold"), ...wrap(`${endingOf(review.game)} ${verdict}`, width)];
  const styles: Style[] = picture.better ? ["warn", "bold"] : [];
  return [clip([span(caption, "bold")], width), ...wrap(verdict, width, ...styles), ...wrap(reason || outlook, width)];
}

function playersOf({ game }: Review, board: DrawnBoard): Row[] {
  const players = SYMBOLS.map((symbol): Row => {
    const { level } = game.players[symbol];
    const about = span(level ? ` (${levelNameOf(level)})` : "", "dim");
    return [span(" "), symbolOn(board, symbol), span(` ${nameOf(game, symbol)}`), about];
  });
  return [...players, [span(` ${shortEndingOf(game)}`, "bold")]];
}

/** The steps to go to: the start and the game's moves, or else a mistake and the moves that would punish it. */
function moveList(state: ReplayState, display: Display, width: number, height: number): Row[] {
  const { judged, punished, moves, step } = state;
  const rows = [punished ? judged : undefined, ...moves].map((listed, item) => {
    const flag = flagOf(punished ? undefined : listed?.verdict)[width > 22 ? 0 : 1];
    const text = listed ? moveText(listed.ply, listed.move) + flag : "    start";
    const styles: Style[] = punished && item === 0 ? ["dim"] : punished || listed?.verdict?.better ? ["warn"] : [];
    const selected = span(`${glyphsFor(display).pointer}${text}`.padEnd(width), ...SELECTED);
    return clickable(fit([item === step ? selected : span(` ${text}`, ...styles)], width), { item });
  });
  return scrolled(rows, step, height);
}

function moveText(ply: number, move: Move): string {
  return `${String(ply + 1).padStart(3)} ${symbolAtPly(ply)} ${formatMove(move).padEnd(4)}`;
}

/** The columns that the labels of the axis take. */
const MARGIN = 3;

/** A game's chances from left to right, with X's side at the top, over a key. `height` is odd, and leaves out the key. */
function graphOf({ review: { verdicts }, shown }: ReplayState, glyphs: Glyphs, width: number, height: number): Row[] {
  const { proved, estimates, across, down } = glyphs;
  const movesPerColumn = (verdicts.length - 1) / (width - MARGIN - 1);
  const cursor = Math.round((shown - 1) / (movesPerColumn || 1));
  const cell = (x: number, y: number, verdict: Verdict): Span => {
    const depth = Math.min(0.999, 1 - verdict.chance) * height;
    const side = verdict.chance === 0.5 ? "bold" : verdict.chance > 0.5 ? "X" : "O";
    const mark = isProved(verdict) ? proved : estimates.charAt((depth % 1) * estimates.length);
    if (y === Math.floor(depth)) return span(mark, side);
    if (x === cursor) return span(down, "good", "bold");
    return y === height >> 1 ? span(across, "dim") : gap(1);
  };
  const rows = Array.from({ length: height }, (_, y): Row => {
    const label = y === 0 ? span(" X ", "X") : y === height - 1 ? span(" O ", "O") : gap(MARGIN);
    const columns = Array.from({ length: width - MARGIN }, (_, x) => {
      // A long game has more moves than there are columns, and the one on the board must not be left out.
      const ply = x === cursor ? shown - 1 : Math.round(x * movesPerColumn);
      const verdict = verdicts[ply];
      return verdict ? clickable([cell(x, y, verdict)], { item: ply + 1 }) : [];
    });
    return [label, ...columns.flat()];
  });
  const key = width < 21 ? `${proved}proved ${estimates[0]}est.` : ` ${proved} proved  ${estimates[0]} estimate`;
  return [...rows, [span(key, "dim")]];
}

import type { GameRecord } from "@tictactoe/shared/protocol";
import { formatMove, symbolAtPly } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import { isRefusal } from "../../api/errors.js";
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
  REVIEWING,
} from "../../text/review.js";
import { describeRules } from "../../text/room.js";
import { pageUrlOf, replayLink } from "../../view-models/links.js";
import { type ListedMove, ReplayModel, type ReplayState } from "../../view-models/replay.js";
import type { Review } from "../../view-models/review.js";
import { Board } from "../board/board.js";
import { PlayerNames } from "../board/picture.js";
import { ActionButtons, usePerformer } from "../parts/actions.js";
import { Graph } from "../parts/graph.js";
import { LinkBox } from "../parts/invitation.js";
import { Failure, Loading, Notice } from "../parts/notices.js";
import { type PageProps, useLoaded, useModel, useTitle } from "../shell/page.js";

/** A finished game, one move at a time, with what the coach says of each. Anybody who has the link may see it. */
export function ReplayPage(props: PageProps): JSX.Element {
  useTitle("Replay");
  const loading = useReview(props.client, props.id);
  const { review, failure, isMissing, reload } = loading;
  if (isMissing) {
    const history = (
      <a class="button" href="#history">
        Your games
      </a>
    );
    return (
      <Notice title="No such game" actions={history}>
        This server has no finished game at this link. It may have expired, or the link may have been cut short.
      </Notice>
    );
  }
  if (review) return <Replay {...props} {...loading} review={review} />;
  if (!failure) return <Loading>{REVIEWING}</Loading>;
  return (
    <Notice title="No replay to show" actions={<Retry onClick={reload} />}>
      {failure}
    </Notice>
  );
}

function Replay(props: PageProps & LoadingReview & { review: Review }): JSX.Element {
  const { client, review, isReviewed, failure, reload } = props;
  const { game } = review;
  const [model] = useState(() => new ReplayModel(review, client.player.id));
  const state = useModel(model);
  useLayoutEffect(() => model.setReview(review), [isReviewed]);
  const performer = usePerformer(props);
  const { shown, punished, picture, moves, step } = state;
  const { caption, verdict, reason } = wordsFor(state, isReviewed);
  const endNote = endNoteOf(state);
  return (
    <div class={`replay ${punished ? "imagined" : ""}`}>
      <div class="replay-title">
        <div class="heading">
          <h1>Replay</h1>
          <p class="dim mono">{describeRules(game.rules)}</p>
        </div>
        <PlayerNames of={game} />
        <p class="dim">{endingOf(game)}</p>
        {game.tournament && <a href={`#${game.tournament}`}>Back to the tournament</a>}
      </div>
      <div class="replay-board">
        <Board {...picture} />
      </div>
      <div class="replay-panel stack">
        <Stepper at={step} last={moves.length} isImagined={punished > 0} onStep={(to) => model.stepTo(to)} />
        <div class="card replay-coach" role="status">
          {endNote && <p class="bad">{endNote}</p>}
          <b class="mono">{caption}</b>
          {!isReviewed && <p class={failure ? "bad" : "dim"}>{failure ?? REVIEWING}</p>}
          {verdict && <p class={punished || picture.better ? "warn" : undefined}>{verdict}</p>}
          {reason && <p>{reason}</p>}
          {!punished && <p class="dim">{outlookOf(state)}</p>}
        </div>
        <div class="actions">
          {failure && <Retry onClick={reload} />}
          <ActionButtons actions={model.actions} performer={performer} />
        </div>
        <Failure>{performer.failure}</Failure>
        {!punished && review.verdicts.length > 0 && (
          <Graph review={review} shown={shown} onPick={(to) => model.stepTo(to)} />
        )}
        {moves.length > 0 && <MoveList moves={moves} current={step - 1} onPick={(index) => model.stepTo(index + 1)} />}
        <h2>Share this replay</h2>
        <LinkBox link={replayLink(pageUrlOf(client), game.id)} label="Link to this replay" />
      </div>
    </div>
  );
}

function Retry({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button type="button" onClick={onClick}>
      Ask again
    </button>
  );
}

/** What the coach says at one step. */
function wordsFor(state: ReplayState, isReviewed: boolean): { caption: string; verdict?: string; reason?: string } {
  const { review, shown, judged, punished, moves } = state;
  if (judged && punished)
    return { caption: `${punished} of ${moves.length}: ${punishmentStep(judged, punished)}`, verdict: NOT_PLAYED };
  const [verdict, reason] = shown === 0 && isReviewed ? [conclusionOf(review)] : commentOn(review, shown);
  return { caption: captionOf(review, shown), verdict, reason };
}

interface StepperProps {
  readonly at: number;
  readonly last: number;
  /** Set while the steps are a punishment, which Escape leaves. */
  readonly isImagined: boolean;
  /** Called with a step from 0 to `last`. */
  readonly onStep: (step: number) => void;
}

/** Buttons that step through a sequence. Their keys work anywhere on the page, except where something else uses them. */
function Stepper({ at, last, isImagined, onStep }: StepperProps): JSX.Element {
  const steps = [
    { label: "Start", key: "Home", to: 0, icon: "M6 5v14M18 5l-7 7 7 7" },
    { label: "Previous move", key: "ArrowLeft", to: Math.max(0, at - 1), icon: "M15 5l-7 7 7 7" },
    { label: "Next move", key: "ArrowRight", to: Math.min(last, at + 1), icon: "M9 5l7 7-7 7" },
    { label: "End", key: "End", to: last, icon: "M18 5v14M6 5l7 7-7 7" },
  ];
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = isImagined && event.key === "Escape" ? steps[0] : steps.find(({ key }) => key === event.key);
      const isTaken = event.defaultPrevented || event.target instanceof HTMLInputElement;
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onStep(step.to);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <div class="replay-stepper">
      {steps.map(({ label, key, to, icon }) => (
        <button
          key={key}
          type="button"
          title={label}
          aria-label={label}
          aria-keyshortcuts={key}
          aria-disabled={to === at}
          onClick={() => onStep(to)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

interface MoveListProps {
  readonly moves: readonly ListedMove[];
  /** The index of the move on the board; -1 at the start. */
  readonly current: number;
  readonly onPick: (index: number) => void;
}

/** Moves as buttons, with one tab stop. The current one stays in view, and takes the focus if the list has it. */
function MoveList({ moves, current, onPick }: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const tabStop = Math.max(0, current);
  useLayoutEffect(() => {
    const box = list.current;
    const button = box?.querySelectorAll("button")[tabStop];
    if (!box || !button) return;
    if (box.contains(document.activeElement)) button.focus({ preventScroll: true });
    // `scrollIntoView` would scroll the page too, and take the board out of sight.
    const { offsetTop, offsetHeight } = button;
    box.scrollTop = Math.min(
      offsetTop - offsetHeight,
      Math.max(box.scrollTop, offsetTop + 2 * offsetHeight - box.clientHeight),
    );
  }, [tabStop]);

  return (
    <ol class="replay-moves mono" aria-label="Moves" ref={list}>
      {moves.map(({ ply, move, verdict }, index) => (
        <li key={index} class={`by-${symbolAtPly(ply)}`}>
          <button
            type="button"
            aria-current={index === current ? "step" : undefined}
            tabIndex={index === tabStop ? 0 : -1}
            onClick={() => onPick(index)}
          >
            <span class="dim">{ply + 1}</span> <span class="unseen">{symbolAtPly(ply)}</span>{" "}
            <b class={`board-${symbolAtPly(ply)}`}>{formatMove(move)}</b>{" "}
            {flagOf(verdict)[0] && <small class="warn">{flagOf(verdict)[0]}</small>}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** A game's review, as far as it has come. */
export interface LoadingReview {
  /** Until `isReviewed`, it has no verdicts. It is missing while not even the game is known. */
  readonly review?: Review;
  readonly isReviewed: boolean;
  /** Whether the server has no such game. */
  readonly isMissing: boolean;
  readonly failure?: string;
  reload(): void;
}

let offered: GameRecord | undefined;

/** Hands over a game whose replay is about to open. The server sends a game only with its review, which takes time. */
export function offerRecord(game: GameRecord): void {
  offered = game;
}

/** Asks for a game's review. */
function useReview(client: Client, id: string): LoadingReview {
  const load = (): Promise<Review | null> =>
    client.review(id).catch((error: unknown) => {
      if (isRefusal(error, "game_not_found") || isRefusal(error, "bad_request")) return null;
      throw error;
    });
  const { value, failure, reload } = useLoaded(load, [client, id]);
  const early: Review | undefined = offered?.id === id ? { type: "review", game: offered, verdicts: [] } : undefined;
  return { review: value ?? early, isReviewed: Boolean(value), isMissing: value === null, failure, reload };
}

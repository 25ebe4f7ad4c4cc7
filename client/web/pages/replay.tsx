import type { GameRecord } from "@tictactoe/shared/protocol";
import { formatMove, symbolAtPly } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isRefusal } from "../../api/errors.js";
import { commentaryOn, endingOf, flagOf, REVIEWING } from "../../text/review.js";
import { describeRules } from "../../text/room.js";
import { pageUrlOf, replayLink } from "../../view-models/links.js";
import { isProved, ReplayModel, type Review, turningPoint } from "../../view-models/review.js";
import { Board } from "../board/board.js";
import { PlayerNames } from "../board/picture.js";
import { ActionButtons, usePerformer } from "../parts/actions.js";
import { LinkBox } from "../parts/invitation.js";
import { Failure, Loading, Notice, Retry } from "../parts/notices.js";
import { type PageProps, useLoaded, useModel, useTitle } from "../shell/page.js";

let offered: Review | undefined;

/** Hands over a game whose replay is about to open. The server sends a game only with its review, which takes time. */
export function offerRecord(game: GameRecord): void {
  offered = { type: "review", game, verdicts: [] };
}

/** A finished game, one move at a time, with what the coach says of each. Anybody who has the link may see it. */
export function ReplayPage(props: PageProps): JSX.Element {
  useTitle("Replay");
  const { client, id } = props;
  const load = (): Promise<Review | null> =>
    client.review(id).catch((error: unknown) => {
      if (isRefusal(error, "game_not_found") || isRefusal(error, "bad_request")) return null;
      throw error;
    });
  const { value, failure, reload } = useLoaded(load, [client, id]);
  const review = value ?? (offered?.game.id === id ? offered : undefined);
  if (value === null) {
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
  if (review) return <Replay {...props} review={review} failure={failure} reload={reload} />;
  if (!failure) return <Loading>{REVIEWING}</Loading>;
  return (
    <Notice title="No replay to show" actions={<Retry onClick={reload} />}>
      {failure}
    </Notice>
  );
}

function Replay(props: PageProps & { review: Review; failure?: string; reload(): void }): JSX.Element {
  const { client, review, failure, reload } = props;
  const isReviewed = review !== offered;
  const { game } = review;
  const [model] = useState(() => new ReplayModel(review, client.player.id));
  const state = useModel(model);
  useLayoutEffect(() => model.setReview(review), [review]);
  const performer = usePerformer(props);
  const { punished, picture, moves } = state;
  const { caption, verdict, reason, outlook, endNote } = commentaryOn(state);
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
        <Stepper model={model} />
        <div class="card replay-coach" role="status">
          {endNote && <p class="bad">{endNote}</p>}
          <b class="mono">{caption}</b>
          {!isReviewed && <p class={failure ? "bad" : "dim"}>{failure ?? REVIEWING}</p>}
          {isReviewed && verdict && <p class={punished || picture.better ? "warn" : undefined}>{verdict}</p>}
          {reason && <p>{reason}</p>}
          {!punished && <p class="dim">{outlook}</p>}
        </div>
        <div class="actions">
          {failure && <Retry onClick={reload} />}
          <ActionButtons actions={model.actions} performer={performer} />
        </div>
        <Failure>{performer.failure}</Failure>
        {!punished && review.verdicts.length > 0 && <Graph model={model} />}
        {moves.length > 0 && <MoveList model={model} />}
        <h2>Share this replay</h2>
        <LinkBox link={replayLink(pageUrlOf(client), game.id)} label="Link to this replay" />
      </div>
    </div>
  );
}

/** Buttons that step through a sequence. Their keys work anywhere on the page, except where something else uses them. */
function Stepper({ model }: { model: ReplayModel }): JSX.Element {
  const { step: at, moves, punished } = model.state;
  const steps = [
    { label: "Start", key: "Home", to: 0, icon: "M6 5v14M18 5l-7 7 7 7" },
    { label: "Previous move", key: "ArrowLeft", to: Math.max(0, at - 1), icon: "M15 5l-7 7 7 7" },
    { label: "Next move", key: "ArrowRight", to: Math.min(moves.length, at + 1), icon: "M9 5l7 7-7 7" },
    { label: "End", key: "End", to: moves.length, icon: "M18 5v14M6 5l7 7-7 7" },
  ];
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = punished && event.key === "Escape" ? steps[0] : steps.find(({ key }) => key === event.key);
      const isTaken = event.defaultPrevented || event.target instanceof HTMLInputElement;
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      model.stepTo(step.to);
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
          onClick={() => model.stepTo(to)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

/** Moves as buttons, with one tab stop. The current one stays in view, and takes the focus if the list has it. */
function MoveList({ model }: { model: ReplayModel }): JSX.Element {
  const { moves, step } = model.state;
  const list = useRef<HTMLOListElement>(null);
  const tabStop = Math.max(0, step - 1);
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
    <ol class="replay-moves mono" aria-label="Moves" translate={false} ref={list}>
      {moves.map(({ ply, move, verdict }, index) => (
        <li key={index} class={`by-${symbolAtPly(ply)}`}>
          <button
            type="button"
            aria-current={index + 1 === step ? "step" : undefined}
            tabIndex={index === tabStop ? 0 : -1}
            onClick={() => model.stepTo(index + 1)}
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

/** A bar for each move, up if X is ahead after it and down if O is. A keyboard has the list of moves instead. */
function Graph({ model }: { model: ReplayModel }): JSX.Element {
  const { review, shown } = model.state;
  const decided = turningPoint(review);
  return (
    <figure class="graph mono">
      <b class="board-X">X</b>
      <div role="img" aria-label="Who was ahead after each move">
        {review.verdicts.map((verdict, ply) => {
          const { chance } = verdict;
          const side = chance === 0.5 ? "dim" : chance > 0.5 ? "board-X" : "board-O";
          const place = { top: `${100 * Math.min(0.48, 1 - chance)}%`, bottom: `${100 * Math.min(0.48, chance)}%` };
          return (
            <span
              key={ply}
              class={`${side} ${ply + 1 === shown ? "shown" : ""} ${ply + 1 === decided ? "decided" : ""}`}
              onPointerUp={() => model.stepTo(ply + 1)}
            >
              <i class={isProved(verdict) ? "proved" : undefined} style={place} />
            </span>
          );
        })}
      </div>
      <b class="board-O">O</b>
      <figcaption class="dim">
        <i class="proved" /> proved <i /> estimate {decided && "▲ turning point"}
      </figcaption>
    </figure>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { punishmentOf } from "../../../game/judged-move.js";
import { pageUrlOf, replayLink } from "../../../game/links.js";
import { judgedMove, movesToKeep, nextMistake, playOn, type Review, turningPoint } from "../../../game/review.js";
import { endingOf, REVIEWING } from "../../../text/review.js";
import { describeRules } from "../../../text/room.js";
import { Board } from "../../board/board.js";
import { PlayerNames } from "../../board/player-names.js";
import { LinkBox } from "../../parts/link-box.js";
import { startGame } from "../../parts/start-game.js";
import { Failure, Loading, Notice } from "../../shell/notice.js";
import { type PageProps, useTitle } from "../../shell/page.js";
import { useAction } from "../../shell/requests.js";
import { MoveList } from "./move-list.js";
import { playedScene, punishmentScene } from "./scenes.js";
import { Stepper } from "./stepper.js";
import { type LoadingReview, useReview } from "./use-review.js";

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
  const { client, connection, review, isReviewed, failure, reload } = props;
  const { game } = review;
  const [chosen, setChosen] = useState<number>();
  const [punished, setPunished] = useState(0);
  const action = useAction();

  // Until a move is chosen, it shows the one that decided the game, or else how the game ended.
  const shown = chosen ?? turningPoint(review) ?? game.moves.length;
  const judged = judgedMove(review, shown);
  const scene = judged && punished ? punishmentScene(judged, punished) : playedScene(review, shown, isReviewed);
  const [at, step] = punished ? [punished, setPunished] : [shown, setChosen];
  const mistake = nextMistake(review, shown);
  const playFromHere = (): void =>
    action.run(() => startGame(connection, playOn(review, movesToKeep(review, shown), client.player.id)));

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
        <Board {...scene.picture} />
      </div>
      <div class="replay-panel stack">
        <Stepper at={at} last={scene.moves.length} onStep={step} />
        <div class="card replay-coach" role="status">
          {game.fault && !punished && shown === game.moves.length && <p class="bad">{endingOf(game)}</p>}
          <b class="mono">{scene.caption}</b>
          {!isReviewed && <p class={failure ? "bad" : "dim"}>{failure ?? REVIEWING}</p>}
          {scene.verdict && <p class={scene.isBad ? "warn" : undefined}>{scene.verdict}</p>}
          {scene.reason && <p>{scene.reason}</p>}
        </div>
        <div class="actions">
          {failure && <Retry onClick={reload} />}
          {judged && punishmentOf(judged).length > 0 && (
            <button type="button" class="primary" onClick={() => setPunished(punished ? 0 : 1)}>
              {punished ? "Back to the game" : "Show why"}
            </button>
          )}
          {!punished && mistake && (
            <button type="button" aria-disabled={mistake === shown} onClick={() => setChosen(mistake)}>
              Next mistake
            </button>
          )}
          {!punished && (
            <button type="button" disabled={action.isBusy} onClick={playFromHere}>
              {scene.isBad ? "Try again" : "Play on"}
            </button>
          )}
        </div>
        <Failure>{action.failure}</Failure>
        {scene.moves.length > 0 && (
          <MoveList moves={scene.moves} current={at - 1} onPick={(index) => step(index + 1)} />
        )}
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

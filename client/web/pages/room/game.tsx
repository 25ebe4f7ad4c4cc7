import { allowsHelp, type GameSnapshot, type Level, type ServerMessage } from "@tictactoe/shared/protocol";
import { formatMove, type Move } from "@tictactoe/shared/rules";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageUrlOf, roomLink } from "../../../game/links.js";
import { levelToOffer, mayEarnNextLevel, sameGameAt } from "../../../game/next-level.js";
import { mayAskRematch, ownSymbols, symbolToPlay } from "../../../game/viewpoint.js";
import { screenHintOf } from "../../../text/hint.js";
import { describeRules, headingOf } from "../../../text/room.js";
import { levelOfferOf } from "../../../text/viewpoint.js";
import { Board } from "../../board/board.js";
import { LinkBox } from "../../parts/link-box.js";
import { startGame } from "../../parts/start-game.js";
import { type PageProps, useTitle } from "../../shell/page.js";
import { useAction, useLoaded } from "../../shell/requests.js";
import { FinishedControls, PlayingControls, WatchingControls } from "./controls.js";
import { MoveList } from "./move-list.js";
import { Players } from "./players.js";
import { headlineOf, type News, Status } from "./status.js";
import type { RoomView } from "./use-room.js";

interface GameProps extends PageProps {
  readonly view: RoomView;
  readonly game: GameSnapshot;
  /** A tournament's buttons and standings, in place of a room's own buttons and details. */
  readonly controls?: ComponentChildren;
  readonly details?: ComponentChildren;
}

/** A game that is running or has just ended, for a player or a spectator. */
export function Game({ client, connection, profile, view, game, controls, details }: GameProps): JSX.Element {
  const { room } = view;
  const [action, hinting] = [useAction(), useAction()];
  const [answer, setAnswer] = useState<{ hint: ServerMessage<"hint">; version: number }>();
  const [sending, setSending] = useState<Move>();
  const heading = useRef<HTMLHeadingElement>(null);
  const isOver = game.turn === null;
  const mayEarn = isOver && mayEarnNextLevel(view, game);
  const { value: games } = useLoaded(async () => (mayEarn ? (await client.history()).games : []), [game.id, mayEarn]);

  useTitle(headlineOf(view, game));
  useEffect(() => {
    scrollTo(0, 0);
  }, [game.id]);
  useEffect(() => {
    for (const each of [action, hinting]) each.clearFailure();
  }, [game.id, game.moves.length, isOver]);
  useEffect(() => {
    // The button that had the focus may have gone. From the heading, the board is one Tab away.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [game.id, isOver]);

  const isOnline = connection.status === "connected";
  const mayMove = symbolToPlay(view) !== undefined && !action.isBusy;
  const hint = answer?.version === room.version ? answer.hint : undefined;
  const level = mayEarn && games?.[0]?.id === game.id ? levelToOffer(games, client.player.id) : undefined;
  const answers: News[] = [
    [action.failure ?? hinting.failure, "bad"],
    [sending && !isOnline ? `Your move, ${formatMove(sending)}, is waiting to be sent.` : undefined, "warn"],
    [hinting.isBusy ? "Looking for a hint..." : undefined, "dim"],
    [hint && screenHintOf(hint, room.rules), "good"],
    [level && levelOfferOf(level), "good"],
  ];

  const play = (move: Move): void =>
    action.run(() => {
      setSending(move);
      return client.move(room, move).finally(() => setSending(undefined));
    });
  const askHint = (): void =>
    hinting.run(async () => setAnswer({ hint: await client.hint(room), version: room.version }));
  const tryLevel = (next: Level): void => {
    profile.update({ choices: { ...profile.choices, level: next } });
    action.run(() => startGame(connection, { ...sameGameAt(next, room), symbol: profile.choices.symbol }));
  };
  const request = (type: "undo" | "resign" | "rematch") => (): void => action.run(() => client[type](room));

  return (
    <div class="game">
      <h1 ref={heading} class="unseen" tabIndex={-1}>
        {headingOf(room)}
      </h1>
      <Players view={view} isOnline={isOnline} />
      <div class="game-board">
        <Board game={game} hint={hint} onPlay={mayMove ? play : undefined} />
      </div>
      <Status view={view} game={game} answers={answers} />
      {controls ? (
        controls
      ) : isOver ? (
        <FinishedControls
          gameId={game.id}
          onRematch={mayAskRematch(view) && !view.closeReason ? request("rematch") : undefined}
          level={level}
          onTryLevel={tryLevel}
        />
      ) : ownSymbols(view).length > 0 ? (
        <PlayingControls
          key={game.id}
          help={allowsHelp(room) ? { isAvailable: mayMove, onHint: askHint, onUndo: request("undo") } : undefined}
          onResign={request("resign")}
        />
      ) : (
        <WatchingControls />
      )}
      <section class="game-details card stack" aria-label="About this game">
        {details ?? <Details client={client} view={view} game={game} />}
      </section>
    </div>
  );
}

function Details({ client, view, game }: Pick<GameProps, "client" | "view" | "game">): JSX.Element {
  const { room } = view;
  return (
    <>
      <p class="figures mono dim">
        <span>{describeRules(room.rules)}</span> <span>Draws {room.draws}</span>{" "}
        {view.presence.spectators > 0 && <span>Watching {view.presence.spectators}</span>}
      </p>
      <MoveList game={game} />
      <h2>Others can watch at</h2>
      <LinkBox link={roomLink(pageUrlOf(client), room.code)} label="Link for watching" />
    </>
  );
}

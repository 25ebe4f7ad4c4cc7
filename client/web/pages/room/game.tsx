import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  formatMove,
  type Move,
  type PlayerSymbol,
  SYMBOLS,
  symbolAtPly,
  toPair,
  variantOf,
} from "@tictactoe/shared/rules";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { minutesAndSeconds, NO_MOVES } from "../../../text/phrases.js";
import { RULE_PLIES, resultNotes } from "../../../text/position.js";
import { closeReasonOf, describeRules, headingOf, nameOf } from "../../../text/room.js";
import { aboutSeat, assistedNoteOf, headlineOf, type News, newsOf } from "../../../text/viewpoint.js";
import { pageUrlOf, roomLink } from "../../../view-models/links.js";
import type { Action } from "../../../view-models/model.js";
import { hasWon, ownSymbols, readClock, symbolToPlay } from "../../../view-models/viewpoint.js";
import { Board } from "../../board/board.js";
import { Mark } from "../../board/picture.js";
import { ActionButtons, usePerformer } from "../../parts/actions.js";
import { LinkBox } from "../../parts/invitation.js";
import { type PageProps, useNow, useTitle } from "../../shell/page.js";
import { SoundSwitch } from "./attention.js";
import type { RoomView } from "./use-room.js";

interface GameProps extends PageProps {
  readonly view: RoomView;
  readonly game: GameSnapshot;
  /** A tournament's buttons and standings, in place of the ways to start a game and the room's details. */
  readonly controls?: ComponentChildren;
  readonly details?: ComponentChildren;
}

/** A game that is running or has just ended, for a player or a spectator. */
export function Game(props: GameProps): JSX.Element {
  const { client, connection, view, game, controls, details } = props;
  const { room, hint, closeReason } = view;
  const performer = usePerformer(props);
  const [sending, setSending] = useState<{ move: Move; ply: number }>();
  const heading = useRef<HTMLHeadingElement>(null);
  const isOver = game.turn === null;
  useTitle(headlineOf(view, game));
  useEffect(() => {
    scrollTo(0, 0);
  }, [game.id]);
  useEffect(performer.clearFailure, [game.id, game.moves.length, isOver]);
  useEffect(() => {
    // The button that had the focus may have gone. From the heading, the board is one Tab away.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [game.id, isOver]);

  const isOnline = connection.status === "connected";
  const mayMove = symbolToPlay(view) !== undefined && !sending;
  const pending = sending?.ply === game.moves.length && !isOver ? sending.move : undefined;
  const drawn = pending ? { ...game, moves: [...game.moves, toPair(pending)] } : game;
  const teaches = !isOver && game.moves.length < RULE_PLIES && ownSymbols(view).length > 0;
  const mostPressingFirst: News[] = [
    [performer.failure, "bad"],
    [performer.running.has("resign") && !isOver && "Your resignation is waiting to be sent.", "warn"],
    [pending && !isOnline && `Your move, ${formatMove(pending)}, is waiting to be sent.`, "warn"],
    [performer.running.has("hint") && "Looking for a hint...", "dim"],
    [closeReason && closeReasonOf(closeReason, room), "warn"],
    newsOf(view, game),
    [resultNotes(game)[0] ?? assistedNoteOf(view), "dim"],
    [teaches && variantOf(room.rules).explanation.at(-1), "dim"],
  ];
  const [news, tone] = mostPressingFirst.find(([sentence]) => sentence) ?? [];
  const play = (move: Move): void =>
    performer.run(() => {
      setSending({ move, ply: game.moves.length });
      return client.move(room, move).finally(() => setSending(undefined));
    });
  const leadsToGame = ({ leadsTo }: Action): boolean => leadsTo?.type === "game";
  return (
    <div class="game">
      <h1 ref={heading} class="unseen" tabIndex={-1}>
        {headingOf(room)}
      </h1>
      <ul class="players" aria-label="Players">
        {SYMBOLS.map((symbol) => (
          <Seat key={symbol} view={view} symbol={symbol} isOnline={isOnline} />
        ))}
      </ul>
      <div class={`game-board ${pending ? "sending" : ""}`}>
        <Board game={drawn} better={hint} onPlay={mayMove ? play : undefined} />
      </div>
      <div class="game-status">
        <p role="status" class={hasWon(view, game) ? "good" : undefined}>
          {game.turn && <span class={game.turn.toLowerCase()}>{game.turn} </span>}
          {headlineOf(view, game)}
        </p>
        <p class={tone} aria-live="polite">
          {hint ? `${news} ${assistedNoteOf(view) ?? ""}`.trim() : news}
        </p>
      </div>
      {controls || isOver || ownSymbols(view).length > 0 ? (
        <div key={`${game.id} ${isOver}`} class="game-controls">
          {controls}
          <ActionButtons actions={view.actions.filter((action) => !leadsToGame(action))} performer={performer} />
          {isOver && !controls && (
            <a class="button" href="#/">
              New game
            </a>
          )}
          {/* The offer of another game comes late, so it goes last, where it moves no other button. */}
          <ActionButtons actions={view.actions.filter(leadsToGame)} performer={performer} />
        </div>
      ) : (
        <p class="game-controls watching dim">
          Both seats are taken, so you are watching. <a href="#/">Start a game</a>
        </p>
      )}
      <section class="game-details card stack" aria-label="About this game">
        {details ?? <Details client={client} view={view} game={game} />}
        {ownSymbols(view).length > 0 && <SoundSwitch />}
      </section>
      <p class="unseen" aria-live="polite">
        {view.announcement}
      </p>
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

interface SeatProps {
  readonly view: RoomView;
  readonly symbol: PlayerSymbol;
  readonly isOnline: boolean;
}

function Seat({ view, symbol, isOnline }: SeatProps): JSX.Element {
  const { room } = view;
  const [about, tone] = aboutSeat(view, symbol);
  return (
    <li class={`player ${symbol.toLowerCase()} ${room.game?.turn === symbol ? "to-move" : ""}`}>
      <svg viewBox="0.15 0.15 0.7 0.7" role="img" aria-label={symbol}>
        <Mark symbol={symbol} cell={{ row: 0, col: 0 }} />
      </svg>
      <b class="name">{nameOf(room, symbol)}</b>
      <b class="wins">
        <span class="unseen">Wins: </span>
        {room.players[symbol]?.wins ?? 0}
      </b>
      <span class={`about ${tone}`}>{about}</span>
      {(room.clock || room.turnSeconds) && <Clock view={view} symbol={symbol} isOnline={isOnline} />}
    </li>
  );
}

function Clock({ view, symbol, isOnline }: SeatProps): JSX.Element | null {
  const reading = readClock(view, symbol, useNow(), isOnline);
  if (!reading) return null;
  const { isRunning, seconds, share, isLow } = reading;
  return (
    <span class={`clock ${isLow ? "low" : ""} ${isRunning ? "" : "stopped"}`} role="timer" translate={false}>
      {minutesAndSeconds(seconds)}
      <i style={{ transform: `scaleX(${share})` }} />
    </span>
  );
}

/** A game's moves, scrolled to the latest. */
function MoveList({ game: { moves, turn } }: { readonly game: GameSnapshot }): JSX.Element | null {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [moves.length]);
  if (moves.length === 0) return turn && <p class="dim">{NO_MOVES}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard.
    <ol ref={list} class="move-list" aria-label="Moves" tabIndex={0} translate={false}>
      {moves.map(([row, col], ply) => (
        <li key={ply} class={symbolAtPly(ply).toLowerCase()}>
          {formatMove({ row, col })}
        </li>
      ))}
    </ol>
  );
}

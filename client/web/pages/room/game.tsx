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
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { minutesAndSeconds, NO_MOVES } from "../../../text/phrases.js";
import { RULE_PLIES, resultNotes, whereToPlay, whyAnyBoard } from "../../../text/position.js";
import { closeReasonOf, describeRules, headingOf, levelNameOf, nameOf, tauntOf } from "../../../text/room.js";
import {
  absenceOf,
  assistedNoteOf,
  levelOfferOf,
  offerSeenBy,
  resultSeenBy,
  returnOf,
  screenHintOf,
  turnSeenBy,
} from "../../../text/viewpoint.js";
import { forcedBoard } from "../../../view-models/game.js";
import { pageUrlOf, roomLink } from "../../../view-models/links.js";
import { type Action, offered } from "../../../view-models/model.js";
import { readClock } from "../../../view-models/room.js";
import {
  absentSymbols,
  hasWon,
  isAwaited,
  ownSymbols,
  soleOwnSymbol,
  symbolToPlay,
} from "../../../view-models/viewpoint.js";
import { Board } from "../../board/board.js";
import { Mark } from "../../board/picture.js";
import { ActionButtons, type Performer, usePerformer } from "../../parts/actions.js";
import { LinkBox } from "../../parts/invitation.js";
import { type PageProps, useAction, useNow, useTitle } from "../../shell/page.js";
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
  const { room, hint, offeredLevel } = view;
  const [moving, performer] = [useAction(), usePerformer(props)];
  const [sending, setSending] = useState<{ move: Move; ply: number }>();
  const heading = useRef<HTMLHeadingElement>(null);
  const isOver = game.turn === null;
  useTitle(headlineOf(view, game));
  useEffect(() => {
    scrollTo(0, 0);
  }, [game.id]);
  useEffect(() => {
    for (const each of [moving, performer]) each.clearFailure();
  }, [game.id, game.moves.length, isOver]);
  useEffect(() => {
    // The button that had the focus may have gone. From the heading, the board is one Tab away.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [game.id, isOver]);

  const isOnline = connection.status === "connected";
  const mayMove = symbolToPlay(view) !== undefined && !moving.isBusy;
  const pending = sending?.ply === game.moves.length && !isOver ? sending.move : undefined;
  const drawn = pending ? { ...game, moves: [...game.moves, toPair(pending)] } : game;
  const answers: News[] = [
    [moving.failure ?? performer.failure, "bad"],
    [view.isResigning && !isOver ? "Your resignation is waiting to be sent." : undefined, "warn"],
    [pending && !isOnline ? `Your move, ${formatMove(pending)}, is waiting to be sent.` : undefined, "warn"],
    [view.loading === "hint" ? "Looking for a hint..." : undefined, "dim"],
    [hint && `${screenHintOf(hint, room.rules)} ${assistedNoteOf(view) ?? ""}`.trim(), "good"],
    [offeredLevel && levelOfferOf(view, offeredLevel), "good"],
  ];
  const play = (move: Move): void =>
    moving.run(() => {
      setSending({ move, ply: game.moves.length });
      return client.move(room, move).finally(() => setSending(undefined));
    });
  const newGame = isOver && (
    <a class="button" href="#/">
      New game
    </a>
  );
  return (
    <div class="game">
      <h1 ref={heading} class="unseen" tabIndex={-1}>
        {headingOf(room)}
      </h1>
      <Players view={view} isOnline={isOnline} />
      <div class={`game-board ${pending ? "sending" : ""}`}>
        <Board game={drawn} better={hint} onPlay={mayMove ? play : undefined} />
      </div>
      <Status view={view} game={game} answers={answers} />
      {controls || isOver || ownSymbols(view).length > 0 ? (
        <Controls
          key={`${game.id} ${isOver}`}
          actions={view.actions}
          performer={performer}
          before={controls}
          after={!controls && newGame}
        />
      ) : (
        <p class="game-controls watching dim">
          Both seats are taken, so you are watching. <a href="#/">Start a game</a>
        </p>
      )}
      <section class="game-details card stack" aria-label="About this game">
        {details ?? <Details client={client} view={view} game={game} />}
        {ownSymbols(view).length > 0 && <SoundSwitch />}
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

interface ControlsProps {
  readonly actions: readonly Action[];
  readonly performer: Performer;
  /** The page's own buttons. */
  readonly before: ComponentChildren;
  readonly after: ComponentChildren;
}

/** The buttons under a game. A question takes their place, since a dialog would hide the board while a clock runs. */
function Controls({ actions, performer, before, after }: ControlsProps): JSX.Element {
  // It is empty once a question has been answered.
  const [askedId, setAskedId] = useState<string>();
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (askedId !== undefined) row.current?.querySelector<HTMLElement>(":scope > :last-child")?.focus();
  }, [askedId]);
  const asked = offered(actions).find(({ id }) => id === askedId);
  if (asked?.question) {
    const answer = (isSure: boolean) => (): void => {
      if (isSure) performer.perform(asked);
      setAskedId("");
    };
    // "No" takes the place of the last button, so that a double tap does not resign.
    return (
      <div ref={row} class="game-controls" role="alertdialog" aria-label={asked.question.text}>
        <b class="warn">{asked.question.text}</b>
        <button type="button" class="danger" onClick={answer(true)}>
          Yes
        </button>
        <button type="button" onClick={answer(false)}>
          No
        </button>
      </div>
    );
  }
  // The offer of another game comes late, so it goes last, where it moves no other button.
  const buttons = (leadsToGame: boolean): JSX.Element => (
    <ActionButtons
      actions={actions.filter(({ leadsTo }) => (leadsTo?.type === "game") === leadsToGame)}
      performer={performer}
      onAsk={({ id }) => setAskedId(id)}
    />
  );
  return (
    <div ref={row} class="game-controls">
      {before}
      {buttons(false)}
      {after}
      {buttons(true)}
    </div>
  );
}

/** Both players, with their wins and their clocks. */
function Players({ view, isOnline }: { readonly view: RoomView; readonly isOnline: boolean }): JSX.Element {
  const { room } = view;
  return (
    <ul class="players" aria-label="Players">
      {SYMBOLS.map((symbol) => {
        const isToMove = room.game?.turn === symbol;
        return (
          <li key={symbol} class={`player ${symbol.toLowerCase()} ${isToMove ? "to-move" : ""}`}>
            <svg viewBox="0.15 0.15 0.7 0.7" role="img" aria-label={symbol}>
              <Mark symbol={symbol} cell={{ row: 0, col: 0 }} />
            </svg>
            <b class="name">{nameOf(room, symbol)}</b>
            <b class="wins">
              <span class="unseen">Wins: </span>
              {room.players[symbol]?.wins ?? 0}
            </b>
            <About view={view} symbol={symbol} />
            {(room.clock || room.turnSeconds) && <Clock view={view} symbol={symbol} isOnline={isOnline} />}
          </li>
        );
      })}
    </ul>
  );
}

function About({ view, symbol }: { view: RoomView; symbol: PlayerSymbol }): JSX.Element {
  if (absentSymbols(view).includes(symbol))
    return <span class="about warn">{isAwaited(view.room, symbol) ? "away" : "not connected"}</span>;
  const about = soleOwnSymbol(view) === symbol ? "you" : levelNameOf(view.room.players[symbol]?.level ?? "");
  return <span class="about dim">{about}</span>;
}

function Clock({
  view,
  symbol,
  isOnline,
}: {
  view: RoomView;
  symbol: PlayerSymbol;
  isOnline: boolean;
}): JSX.Element | null {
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

/** A sentence, and the class that colours it. */
export type News = readonly [text: string | undefined, tone: "good" | "warn" | "bad" | "dim" | "plain"];

interface StatusProps {
  readonly view: RoomView;
  readonly game: GameSnapshot;
  /** Answers to what the viewer has asked for, which come before the room's own news. */
  readonly answers?: readonly News[];
}

/** Whose turn it is, or the result. */
function headlineOf(view: RoomView, game: GameSnapshot): string {
  if (!game.turn) return resultSeenBy(view, game);
  const saysWhere = game.boards && !view.room.players[game.turn]?.level;
  return turnSeenBy(view, game.turn) + (saysWhere ? ` ${whereToPlay(forcedBoard(game))}` : "");
}

/** The headline, and under it the most pressing news. */
function Status({ view, game, answers = [] }: StatusProps): JSX.Element {
  const [text, tone] = [...answers, ...newsOf(view, game)].find(([sentence]) => sentence) ?? [];
  return (
    <div class="game-status">
      <p role="status" class={hasWon(view, game) ? "good" : undefined}>
        {game.turn && <span class={game.turn.toLowerCase()}>{game.turn} </span>}
        {headlineOf(view, game)}
      </p>
      <p class={tone} aria-live="polite">
        {text}
      </p>
    </div>
  );
}

function newsOf(view: RoomView, game: GameSnapshot): News[] {
  const { room, closeReason } = view;
  const teaches = game.turn && game.moves.length < RULE_PLIES && ownSymbols(view).length > 0;
  return [
    [closeReason && closeReasonOf(closeReason, room), "warn"],
    [game.turn && game.offer ? offerSeenBy(view, game) : undefined, "good"],
    [absenceOf(view), "warn"],
    [offerSeenBy(view, game), "good"],
    [tauntOf(room, game), "plain"],
    [returnOf(view), "good"],
    [game.boards && (game.turn ? whyAnyBoard(game) : resultNotes(game)[0]), "dim"],
    [assistedNoteOf(view), "dim"],
    [teaches ? variantOf(room.rules).explanation.at(-1) : undefined, "dim"],
  ];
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
    <ol ref={list} class="move-list" aria-label="Moves" tabIndex={0}>
      {moves.map(([row, col], ply) => (
        <li key={ply} class={symbolAtPly(ply).toLowerCase()}>
          {formatMove({ row, col })}
        </li>
      ))}
    </ol>
  );
}

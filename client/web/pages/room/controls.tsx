// The buttons under a game.

import type { Level } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RESIGN_QUESTION } from "../../../text/labels.js";

interface PlayingProps {
  /** Missing where hints and undo are not allowed. */
  readonly help?: { readonly isAvailable: boolean; onHint(): void; onUndo(): void };
  onResign(): void;
}

/** For a player in a running game. Resigning asks first. */
export function PlayingControls({ help, onResign }: PlayingProps): JSX.Element {
  const [isAsking, setAsking] = useState<boolean>();
  const lastButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isAsking !== undefined) lastButton.current?.focus();
  }, [isAsking]);
  // "No" takes the place of "Resign", so that a double tap does not resign.
  if (isAsking) {
    return (
      <div class="game-controls" role="alertdialog" aria-label={RESIGN_QUESTION}>
        <b class="warn">{RESIGN_QUESTION}</b>
        <button type="button" class="danger" onClick={onResign}>
          Yes
        </button>
        <button type="button" ref={lastButton} onClick={() => setAsking(false)}>
          No
        </button>
      </div>
    );
  }
  // Not `disabled`, which would take the focus away on every turn.
  const helpButton = (label: string, onClick: () => void): JSX.Element => (
    <button type="button" aria-disabled={!help?.isAvailable} onClick={help?.isAvailable ? onClick : undefined}>
      {label}
    </button>
  );
  return (
    <div class="game-controls">
      {help && helpButton("Hint", help.onHint)}
      {help && helpButton("Undo", help.onUndo)}
      <button type="button" class="resign" ref={lastButton} onClick={() => setAsking(true)}>
        Resign
      </button>
    </div>
  );
}

interface FinishedProps {
  readonly gameId: string;
  /** Missing if the viewer cannot ask for a rematch, or has asked. */
  readonly onRematch?: () => void;
  /** The stronger level that the player has earned. */
  readonly level?: Level;
  onTryLevel(level: Level): void;
}

/** For anybody, once the game is over. */
export function FinishedControls({ gameId, onRematch, level, onTryLevel }: FinishedProps): JSX.Element {
  return (
    <div class="game-controls">
      {onRematch && (
        <button type="button" class="primary" onClick={onRematch}>
          Play again
        </button>
      )}
      <a class="button" href={`#game/${gameId}`}>
        Replay
      </a>
      <a class="button" href="#/">
        New game
      </a>
      {level && (
        <button type="button" class="primary" onClick={() => onTryLevel(level)}>
          Try {level}
        </button>
      )}
    </div>
  );
}

/** For a spectator of a running game, who may have come for a seat. */
export function WatchingControls(): JSX.Element {
  return (
    <p class="game-controls watching dim">
      Both seats are taken, so you are watching. <a href="#/">Start a game</a>
    </p>
  );
}

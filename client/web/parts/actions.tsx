// Offers a view model's actions as buttons and links.

import type { RoomOptions } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sleep } from "../../api/async.js";
import { type Action, offered } from "../../view-models/model.js";
import type { PageConnection } from "../shell/connection.js";
import { failureOf, type PageProps } from "../shell/page.js";

const STATUS_CHECK_MS = 100;

/** Performs actions, each at most once at a time. */
export interface Performer {
  /** Why the last one failed. */
  readonly failure?: string;
  perform(action: Action): void;
  clearFailure(): void;
}

/** Runs an action, and goes where it leads. `onDone` is called if it succeeds. */
export function usePerformer({ client, connection, profile }: PageProps, onDone?: () => void): Performer {
  const [failure, setFailure] = useState<string>();
  const running = useRef(new Set<string>());
  const runAndGo = async ({ run, leadsTo }: Action): Promise<void> => {
    await run?.();
    if (leadsTo?.type === "replay") location.hash = `game/${leadsTo.gameId}`;
    if (leadsTo?.type === "game") {
      if (leadsTo.chooses) profile.update({ choices: { ...profile.choices, ...leadsTo.chooses } });
      if (leadsTo.leaves) await client.leave(leadsTo.leaves);
      await startGame(connection, leadsTo.options);
    }
    onDone?.();
  };
  const perform = (action: Action): void => {
    if (running.current.has(action.id)) return;
    running.current.add(action.id);
    setFailure(undefined);
    void runAndGo(action)
      .catch((error: unknown) => setFailure(failureOf(error)))
      .finally(() => running.current.delete(action.id));
  };
  return { failure, perform, clearFailure: () => setFailure(undefined) };
}

interface ActionButtonsProps {
  readonly actions: readonly Action[];
  readonly performer: Performer;
  /** Asks an action's question, in place of the usual dialog. */
  readonly onAsk?: (action: Action) => void;
}

/** A button for each action that is offered, or a link if it only leads to another page. */
export function ActionButtons({ actions, performer, onAsk }: ActionButtonsProps): JSX.Element {
  const [askedId, setAskedId] = useState<string>();
  const shown = offered(actions);
  const asked = shown.find(({ id }) => id === askedId);
  const choose = (action: Action): void => {
    if (action.isDisabled) return;
    if (!action.question) performer.perform(action);
    else if (onAsk) onAsk(action);
    else setAskedId(action.id);
  };
  return (
    <>
      {shown.map((action) => {
        const { id, label, run, leadsTo, question, isPrimary, isDisabled } = action;
        const look = question ? "asks" : isPrimary ? "primary" : undefined;
        return leadsTo?.type === "replay" && !run ? (
          <a key={id} class="button" href={`#game/${leadsTo.gameId}`}>
            {label}
          </a>
        ) : (
          // Not `disabled`, which would take the focus away on every turn.
          <button key={id} type="button" class={look} aria-disabled={isDisabled} onClick={() => choose(action)}>
            {label}
          </button>
        );
      })}
      {asked?.question && (
        <Dialog
          question={asked.question.text}
          onYes={() => performer.perform(asked)}
          onClose={() => setAskedId(undefined)}
        />
      )}
    </>
  );
}

function Dialog({ question, onYes, onClose }: { question: string; onYes(): void; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="confirm card" role="alertdialog" aria-label={question} onClose={onClose}>
      <form method="dialog" class="actions">
        <p>{question}</p>
        <button type="submit">No</button>
        <button type="submit" class="danger" onClick={onYes}>
          Yes
        </button>
      </form>
    </dialog>
  );
}

/** Opens a room, and goes to it unless the person has gone to another page meanwhile. */
export async function startGame(connection: PageConnection, options: RoomOptions): Promise<void> {
  const from = location.hash;
  await connection.takeSeat(async (client) => {
    // A request that waited for the server could pair somebody who has since gone to another page.
    while (client.status === "reconnecting") await sleep(STATUS_CHECK_MS);
    if (location.hash !== from) return;
    const { code } = await client.create(options);
    if (location.hash === from) location.hash = code;
    else await client.leave(code);
  });
}

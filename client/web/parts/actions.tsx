// Offers a view model's actions as buttons and links.

import type { RoomOptions } from "@tictactoe/shared/protocol";
import type { JSX, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sleep } from "../../api/async.js";
import { type Action, offered } from "../../view-models/model.js";
import type { PageConnection } from "../shell/connection.js";
import { failureOf, type PageProps } from "../shell/page.js";

const STATUS_CHECK_MS = 100;

/** Does what a person asks for, so that a second press does not ask twice. `onDone` follows each action that succeeds. */
export function usePerformer({ client, connection, profile }: PageProps, onDone?: () => void) {
  const [failure, setFailure] = useState<string>();
  const [count, setCount] = useState(0);
  /** The ids of the tasks and actions that have not ended. */
  const running = useRef(new Set<string>()).current;
  const run = (task: () => Promise<unknown>, id = ""): void => {
    if (running.has(id)) return;
    running.add(id);
    setCount(running.size);
    setFailure(undefined);
    void task()
      .catch((error: unknown) => setFailure(failureOf(error)))
      .finally(() => {
        running.delete(id);
        setCount(running.size);
      });
  };
  const runAndGo = async ({ run, leadsTo }: Action): Promise<void> => {
    await run?.();
    if (leadsTo?.type === "game") {
      if (leadsTo.chooses) profile.update({ choices: { ...profile.choices, ...leadsTo.chooses } });
      if (leadsTo.leaves) await client.leave(leadsTo.leaves);
      await startGame(connection, leadsTo.options);
    }
    onDone?.();
  };
  const perform = (action: Action): void => run(() => runAndGo(action), action.id);
  /** Starts a game from a click on a button, if the form around it is valid. */
  const starter = (options: RoomOptions) => (event: TargetedEvent<HTMLButtonElement>) => {
    if (event.currentTarget.form?.reportValidity()) run(() => startGame(connection, options));
  };
  return { isBusy: count > 0, running, failure, run, perform, starter, clearFailure: () => setFailure(undefined) };
}

type Performer = ReturnType<typeof usePerformer>;

/**
 * A button for each action that is offered, or a link if it leads to a replay.
 * A question takes their place, since a dialog would hide the board while a clock runs.
 */
export function ActionButtons(props: { actions: readonly Action[]; performer: Performer }): JSX.Element {
  const { actions, performer } = props;
  const [asking, setAsking] = useState<{ id: string; isAnswered?: true }>();
  const focused = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => focused.current?.focus(), [asking]);
  const asked = offered(actions).find(({ id }) => id === asking?.id && !asking.isAnswered);
  if (asked?.question) {
    const answer = (isSure: boolean) => (): void => {
      if (isSure) performer.perform(asked);
      setAsking({ id: asked.id, isAnswered: true });
    };
    // "No" takes the place of the last button, so that a double tap does not resign.
    return (
      <div class="confirm" role="alertdialog" aria-label={asked.question.text}>
        <b class="warn">{asked.question.text}</b>
        <button type="button" class="danger" onClick={answer(true)}>
          Yes
        </button>
        <button ref={focused} type="button" onClick={answer(false)}>
          No
        </button>
      </div>
    );
  }
  const control = (action: Action): JSX.Element => {
    const { id, label, leadsTo, question, isPrimary, isDisabled } = action;
    const choose = (): void => (question ? setAsking({ id }) : performer.perform(action));
    return leadsTo?.type === "replay" ? (
      <a key={id} class="button" href={`#game/${leadsTo.gameId}`}>
        {label}
      </a>
    ) : (
      <button
        key={id}
        ref={id === asking?.id ? focused : undefined}
        type="button"
        class={question ? "asks" : isPrimary ? "primary" : undefined}
        // Not `disabled`, which would take the focus away on every turn.
        aria-disabled={isDisabled}
        onClick={isDisabled ? undefined : choose}
      >
        {label}
      </button>
    );
  };
  return <>{offered(actions).map(control)}</>;
}

/** Lengthens a list, for as long as there is more of it. */
export function ShowMore({ hasMore, onClick }: { hasMore: boolean; onClick(): void }): JSX.Element | null {
  return hasMore ? (
    <button type="button" class="more" onClick={onClick}>
      Show more
    </button>
  ) : null;
}

/** Opens a room, and goes to it unless the person has gone to another page meanwhile. */
async function startGame(connection: PageConnection, options: RoomOptions): Promise<void> {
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

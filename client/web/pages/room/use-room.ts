import type { RoomOptions, RoomSnapshot, WaitingMatch } from "@tictactoe/shared/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import { announcementOf } from "../../../text/position.js";
import type { Choices } from "../../../view-models/choices.js";
import { optionsToPlay } from "../../../view-models/lobby.js";
import type { Action } from "../../../view-models/model.js";
import { callsBack, RoomModel, type RoomState } from "../../../view-models/room.js";
import { awaitsMatch, mayResume, ownSymbols } from "../../../view-models/viewpoint.js";
import { failureOf, type PageProps } from "../../shell/page.js";
import { chime } from "./attention.js";

/** A followed room, as the page shows it. */
export interface RoomView extends RoomState {
  readonly actions: readonly Action[];
  /** What last happened, for a screen reader. */
  readonly announcement: string;
}

const MAY_HAVE_CLOSED = "If it is right, the room has closed.";

/** Settles once every room that is no longer shown has been left. A late `leave` would undo a new `watch` of the same room. */
let leaving: Promise<unknown> = Promise.resolve();

/** Follows a room while the component is shown. It takes no seat, but a player who has one is back in it. */
export function useRoom({ client, profile }: PageProps, code: string): { view?: RoomView; failure?: string } {
  const [state, setState] = useState<{ view?: RoomView; failure?: string }>({});
  useEffect(() => {
    let stop: (() => RoomSnapshot) | undefined;
    let isShown = true;
    const entered = leaving
      .then(() => enter(client, code))
      .then(
        (room) => {
          stop = follow(client, room, profile.choices, (view) => {
            if (!isShown) return;
            saveMatch(awaitsMatch(view) && !view.closeReason ? view.room : undefined);
            setState({ view });
          });
        },
        (error: unknown) => {
          const failure = failureOf(error) + (isRefusal(error, "room_not_found") ? ` ${MAY_HAVE_CLOSED}` : "");
          // A client that has closed is about to be replaced.
          if (isShown && client.status !== "closed") setState({ failure });
        },
      );
    return () => {
      isShown = false;
      saveMatch(undefined);
      const left = entered.then(() => stop && leave(client, stop())).catch(failureOf);
      leaving = leaving.then(() => left);
    };
  }, [client, code]);
  return state;
}

/** Watches a room. If it was this tab's quick match, which a reload has closed, it asks for another. */
function enter(client: Client, code: string): Promise<RoomSnapshot> {
  return client.watch(code).catch((error: unknown) => {
    const match = isRefusal(error, "room_not_found") && savedMatch(code);
    if (!match) throw error;
    return client.create(match);
  });
}

/** Shows each state of a room, until the returned function is called. That gives the last snapshot. */
function follow(
  client: Client,
  room: RoomSnapshot,
  choices: Choices,
  show: (view: RoomView) => void,
): () => RoomSnapshot {
  // A player's waiting quick match is asked for again after an outage, which must not happen for an onlooker.
  const isOnlooker = room.opponent === "anyone" && ownSymbols({ room, playerId: client.player.id }).length === 0;
  const model = new RoomModel(client, room, {
    role: isOnlooker ? "spectator" : "player",
    pacesComputer: true,
    choices,
  });
  const sentences: string[] = [];
  let announcement = "";
  let lastMoveAt = Date.now();
  model.subscribe((events) => {
    for (const event of events) {
      const isPaired = event.type === "started" && room.tournament && event.game.turn;
      const isDue = isPaired || callsBack(model.state, event, Date.now() - lastMoveAt);
      if (isDue && ownSymbols(model.state).length > 0) chime();
      if (event.type === "moved" || event.type === "started") lastMoveAt = Date.now();
    }
    sentences.push(...events.flatMap(announcementOf));
    if (events.some(({ type }) => type === "snapshot")) announcement = sentences.splice(0).join(" ") || announcement;
    show({ ...model.state, actions: model.actions, announcement });
  });
  model.start();
  return () => {
    model.stop();
    return model.state.room;
  };
}

/** Going to another page does not close a room that waits for a friend, as a player's `leave` would. */
async function leave(client: Client, room: RoomSnapshot): Promise<void> {
  const isKeptOpen = !room.game && mayResume({ room, playerId: client.player.id });
  await client.leave(room.code, isKeptOpen ? { spectate: true } : undefined);
}

// The server closes a waiting quick match when its page reloads, so the tab keeps what it needs to ask again.
const FORMAT = 1;
const KEY = "tictactoe:match";

/** Only this tab writes it, and the server checks what is asked of it. */
interface SavedMatch extends WaitingMatch {
  readonly version: number;
  readonly code: string;
}

/** Saves the quick match that this tab waits in or, given none, forgets it. */
function saveMatch(room: RoomSnapshot | undefined): void {
  try {
    const saved = room && {
      version: FORMAT,
      code: room.code,
      rules: room.rules,
      turnSeconds: room.turnSeconds,
      clock: room.clock,
    };
    if (saved) sessionStorage.setItem(KEY, JSON.stringify(saved));
    else sessionStorage.removeItem(KEY);
  } catch {
    // The page says already that storage is blocked.
  }
}

/** How to ask again for the quick match that this tab was waiting in, if it had this code. */
function savedMatch(code: string): RoomOptions | undefined {
  try {
    const saved: SavedMatch = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return saved.version === FORMAT && saved.code === code ? optionsToPlay(saved) : undefined;
  } catch {
    return undefined;
  }
}

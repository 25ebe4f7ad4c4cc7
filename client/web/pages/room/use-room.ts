import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import { type Backpressure, FollowedRoom, type RoomEvent } from "../../../game/followed-room.js";
import { COMPUTER_DELAY_MS } from "../../../game/pace.js";
import { NOBODY_AWAY, type PresenceView, returnedAfter } from "../../../game/presence.js";
import { awaitsMatch, mayResume, ownSymbols } from "../../../game/viewpoint.js";
import { announcementOf } from "../../../text/announcement.js";
import { failureOf } from "../../shell/requests.js";
import { savedMatch, saveMatch } from "./saved-match.js";

/** A followed room, as the page shows it. */
export interface RoomView extends PresenceView {
  /** When the running clock ends, by this device's time. */
  readonly turnEndsAt?: number;
  readonly closeReason?: string;
  /** What last happened, for a screen reader. */
  readonly announcement: string;
}

const MAY_HAVE_CLOSED = "If it is right, the room has closed.";

/** Settles once every room that is no longer shown has been left. A late `leave` would undo a new `watch` of the same room. */
let leaving: Promise<unknown> = Promise.resolve();

/** Follows a room while the component is shown. It takes no seat, but a player who has one is back in it. */
export function useRoom(client: Client, code: string): { view?: RoomView; failure?: string } {
  const [state, setState] = useState<{ view?: RoomView; failure?: string }>({});
  useEffect(() => {
    let stop: (() => RoomSnapshot) | undefined;
    let isShown = true;
    const entered = leaving
      .then(() => enter(client, code))
      .then(
        (room) => {
          stop = follow(client, room, (view) => {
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
function follow(client: Client, room: RoomSnapshot, show: (view: RoomView) => void): () => RoomSnapshot {
  const playerId = client.player.id;
  // A player's waiting quick match is asked for again after an outage, which must not happen for an onlooker.
  const role = room.opponent === "anyone" && ownSymbols({ room, playerId }).length === 0 ? "spectator" : "player";
  const followed = new FollowedRoom(client, room, role);
  const pause = new Pause();
  let view: RoomView = { room, playerId, presence: NOBODY_AWAY, returned: [], announcement: "" };
  const sentences: string[] = [];
  let receivedAt = Date.now();
  const stopTiming = client.on("room", ({ code }) => {
    if (code === view.room.code) receivedAt = Date.now();
  });

  const changesFor = (event: RoomEvent): Partial<RoomView> => {
    if (event.type === "closed") return { closeReason: event.reason, turnEndsAt: undefined };
    if (event.type === "presence")
      return { presence: event.after, returned: returnedAfter(view, event.before, event.after) };
    if (event.type !== "snapshot") {
      sentences.push(...announcementOf(event));
      return { returned: [] };
    }
    const { code, game, players } = event.room;
    if (game?.turn && players[game.turn]?.level) pause.start(COMPUTER_DELAY_MS);
    if (code !== view.room.code) receivedAt = Date.now();
    const turnEndsAt = game?.turnEndsInMs === undefined ? undefined : receivedAt + game.turnEndsInMs;
    const announcement = sentences.splice(0).join(" ") || view.announcement;
    return { room: event.room, turnEndsAt, announcement };
  };
  followed.follow((event) => {
    view = { ...view, ...changesFor(event) };
    show(view);
  }, pause);

  return () => {
    stopTiming();
    followed.stop();
    return view.room;
  };
}

/** Going to another page does not close a room that waits for a friend, as a player's `leave` would. */
async function leave(client: Client, room: RoomSnapshot): Promise<void> {
  if (!room.game && mayResume({ room, playerId: client.player.id })) await client.watch(room.code, { spectate: true });
  await client.leave(room.code);
}

/** Holds a room's events back for a while. */
class Pause implements Backpressure {
  #endsAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  start(ms: number): void {
    this.#endsAt = performance.now() + ms;
  }

  whenReady(callback: () => void): void {
    clearTimeout(this.#timer);
    const ms = this.#endsAt - performance.now();
    if (ms > 0) this.#timer = setTimeout(callback, ms);
    else callback();
  }
}

import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { useEffect } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import { announcementOf } from "../../../text/position.js";
import { optionsToPlay } from "../../../view-models/lobby.js";
import type { Action } from "../../../view-models/model.js";
import { RoomModel } from "../../../view-models/room.js";
import { awaitsMatch, mayResume, ownSymbols, type RoomState } from "../../../view-models/viewpoint.js";
import { type Followed, failureOf, type PageProps, useFollowed } from "../../shell/page.js";
import { withStorage } from "../../shell/profile.js";
import { chime } from "./attention.js";

export interface RoomView extends RoomState {
  readonly actions: readonly Action[];
  /** What last happened, for a screen reader. */
  readonly announcement: string;
}

/** Follows a room while the component is shown. It takes no seat, but a player who has one is back in it. */
export function useRoom({ client, profile }: PageProps, code: string): Followed<RoomView> {
  useEffect(() => () => saveMatch(undefined), [client, code]);
  const open = async (show: (followed: Followed<RoomView>) => void) => {
    const room = await enter(client, code);
    const model = new RoomModel(client, room, { role: "player", pacesComputer: true, choices: profile.choices });
    const sentences: string[] = [];
    let announcement = "";
    model.subscribe((events) => {
      const isPaired = room.tournament && events.some((event) => event.type === "started" && event.game.turn);
      if ((isPaired || events.some(({ type }) => type === "call")) && ownSymbols(model.state).length > 0) chime();
      sentences.push(...events.flatMap(announcementOf));
      if (events.some(({ type }) => type === "snapshot")) announcement = sentences.splice(0).join(" ") || announcement;
      saveMatch(awaitsMatch(model.state) && !model.state.closeReason ? model.state.room : undefined);
      show({ view: { ...model.state, actions: model.actions, announcement } });
    });
    return { model, leave: () => leave(client, model.state.room) };
  };
  return useFollowed(client, code, open, (error) => {
    return failureOf(error) + (isRefusal(error, "room_not_found") ? " If it is right, the room has closed." : "");
  });
}

/** Watches a room. If it was this tab's quick match, which a reload has closed, it asks for another. */
function enter(client: Client, code: string): Promise<RoomSnapshot> {
  return client.watch(code).catch((error: unknown) => {
    // Only this tab writes it, and the server checks what is asked of it.
    const saved = withStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? ""));
    if (!isRefusal(error, "room_not_found") || saved?.version !== FORMAT || saved.code !== code) throw error;
    return client.create(optionsToPlay(saved));
  });
}

/** Going to another page does not close a room that waits for a friend, as a player's `leave` would. */
async function leave(client: Client, room: RoomSnapshot): Promise<void> {
  const isKeptOpen = !room.game && mayResume({ room, playerId: client.player.id });
  await client.leave(room.code, isKeptOpen ? { spectate: true } : undefined);
}

// The server closes a waiting quick match when its page reloads, so the tab keeps what it needs to ask again.
const FORMAT = 1;
const KEY = "tictactoe:match";

/** Saves the quick match that this tab waits in or, given none, forgets it. */
function saveMatch(room: RoomSnapshot | undefined): void {
  if (!room) return void withStorage(() => sessionStorage.removeItem(KEY));
  const { code, rules, turnSeconds, clock } = room;
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify({ version: FORMAT, code, rules, turnSeconds, clock })));
}

import type { ParsedRequest } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import { allowing, Refusal } from "../refusal.js";
import * as changes from "./changes.js";
import type { Hub } from "./hub.js";
import type { Follower, LiveRoom } from "./live-room.js";
import { thisMoment } from "./moment.js";
import { humansIn, matchKey, type Room } from "./room.js";

/** How many of a player's rooms are searched for a quick match that they already have. */
const OWN_ROOMS = 100;

/**
 * Pairs strangers. The store holds at most one waiting room for each set of rules, since a second
 * player would have been seated in the first; so there is no queue to keep in order.
 */
export class QuickMatch {
  readonly #hub: Hub;
  /** Taking turns on this node spares its players from racing each other. Between nodes the store decides. */
  readonly #turns = new Serial();

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  /** Returns the asker to their own quick match, seats them opposite whoever waits, or has them wait. */
  seat(asker: Follower, request: ParsedRequest<"create">): Promise<void> {
    return this.#turns.run(async () => {
      const key = matchKey(changes.open("", asker.player, request, thisMoment())) ?? "";
      while (!(await this.#try(asker, request, key)));
    });
  }

  /** False if somebody else got in the way. */
  async #try(asker: Follower, request: ParsedRequest<"create">, key: string): Promise<boolean> {
    const hub = this.#hub;
    const own = (await hub.store.roomsOf(asker.player.id, OWN_ROOMS)).find(({ room }) => room.opponent === "anyone");
    const code = own?.room.code ?? (await hub.store.waitingRoom(key));
    if (!code) return hub.open((fresh, moment) => changes.open(fresh, asker.player, request, moment), asker);

    const sit = async (live: LiveRoom): Promise<boolean> => {
      if (!own && !(await hub.closeIf(live, (room) => ghostReason(hub, room)))) return false;
      if (!asker.isOpen) throw new Refusal("not_allowed", "This connection is closing.");
      await hub.follow(live, (room, moment) => changes.join(room, asker.player, moment), asker);
      return true;
    };
    return (await hub.visit(code, sit).catch(allowing("room_full", "room_not_found"))) ?? false;
  }
}

/** `cancelled` for a waiting quick match whose player has gone. */
export async function ghostReason(hub: Hub, room: Room): Promise<string | undefined> {
  const [player] = humansIn(room);
  return matchKey(room) && player && !(await hub.presence.isConnected(room.code, player)) ? "cancelled" : undefined;
}

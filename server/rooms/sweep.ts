import { allowing } from "../refusal.js";
import { expiresAt, nextCheck } from "./deadlines.js";
import type { Hub } from "./hub.js";
import type { LiveRoom } from "./live-room.js";
import { ghostReason } from "./quick-match.js";

/** The most rooms that one sweep looks at, so that a backlog does not hold up moves. */
const BATCH = 500;
const DAY_MS = 86_400_000;
/** How long after an outage a waiting player has to be heard from again. */
const RETURN_MS = 3000;

/** Looks at the rooms that are due. One sweep serves every deadline, so no room has a timer. */
export async function sweep(hub: Hub): Promise<void> {
  let isWell = false;
  try {
    await hub.outages.checkIn();
    isWell = true;
  } finally {
    // A store that is full refuses the check-in, and only deleting will cure it.
    await tendAll(hub, isWell);
  }
}

async function tendAll(hub: Hub, isWell: boolean): Promise<void> {
  const { keepGamesDays } = hub.settings;
  if (keepGamesDays > 0) await hub.store.pruneGames(Date.now() - keepGamesDays * DAY_MS, BATCH);
  const codes = await hub.store.due(Date.now(), BATCH);
  const visits = codes.map((code) =>
    hub.visit(code, (live) => tend(hub, live, isWell)).catch(allowing("room_not_found")),
  );
  for (const visit of await Promise.allSettled(visits)) if (visit.status === "rejected") throw visit.reason;
}

/** Loading a room settles its clock. After that it either closes, or is given its next check. */
async function tend(hub: Hub, live: LiveRoom, isWell: boolean): Promise<void> {
  const open = await hub.closeIf(live, async (room) => {
    if (expiresAt(room, hub.settings) <= Date.now()) return "expired";
    return isWell && Date.now() > hub.outages.lastEndedAt + RETURN_MS ? ghostReason(hub, room) : undefined;
  });
  if (open) await hub.store.postpone(open, nextCheck(open, hub.settings, Date.now()));
}

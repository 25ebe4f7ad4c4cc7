// The two promises about clocks, checked against what truly happened in a run.

/** A clock runs out within this time of its deadline. */
const PROMPT_MS = 1000;
/** A move may be this late, so a clock for the whole game may be charged this much more than the player took. */
const GRACE_MS = 250;
/** A node's fault lasts until it has reconnected to the store and caught up, which takes up to this long. */
const RECOVERY_MS = 1000;
/** After that, it takes a node this long to be sure of who is still there. */
const QUIT_MS = RECOVERY_MS + 2000;
/** Once the faults are over, a player who was cut off has a turn's length and at most this much more. */
const RETURN_MS = 55_000;

/** What became of a turn. A verdict that starts with `WRONG` is a broken promise. */
export function verdictOn(turn, faults) {
  const { isIdle, isLost, startedAt, deadline, endedAt } = turn;
  if (endedAt === undefined) return "WRONG: never ended";
  if (!isIdle && isLost) return "WRONG: lost on time, though the player moved in time";
  if (!isIdle && turn.chargedMs !== undefined) return verdictOnCharge(turn, faults);
  if (!isIdle) return endedAt > deadline + PROMPT_MS ? "move saved by extra time" : "move";
  if (endedAt < deadline) return "WRONG: ran out early";

  const disruptions = faults.filter(({ isClockStep, from }) => !isClockStep && from < endedAt);
  if (wasCutOff(turn, disruptions) || seemedCutOff(turn, disruptions)) {
    const calmAt = Math.max(startedAt, ...disruptions.map(({ to }) => to));
    const limit = calmAt + (deadline - startedAt) + RETURN_MS;
    return endedAt > limit ? "WRONG: ran out long after the faults ended" : "timeout after being cut off";
  }
  if (endedAt > deadline + PROMPT_MS) return "WRONG: ran out late";
  const wasCalm = !faults.some((fault) => overlaps(fault, startedAt, endedAt));
  return wasCalm ? "prompt timeout" : "prompt timeout beside a fault";
}

/** What a move cost on a clock for the whole game. Only a fault, or a clock that waited, makes it less than it took. */
function verdictOnCharge({ chargedMs, thinkingMs, startedAt, seenAt, endedAt }, faults) {
  if (chargedMs > thinkingMs + GRACE_MS) return "WRONG: charged for time that the player did not use";
  if (endedAt - startedAt > chargedMs + PROMPT_MS) return "move saved by extra time";
  const wasCalm = startedAt <= seenAt && !faults.some((fault) => overlaps(fault, startedAt - RETURN_MS, endedAt));
  return wasCalm && chargedMs < thinkingMs - 1 ? "WRONG: charged too little" : "move";
}

/** A turn and the faults before its end, for the message of a failure. */
export function describeTurn({ game, ply, client, ...turn }, faults) {
  const period = (from, to) => `${Math.round(from)}-${to ? Math.round(to) : ""}`;
  const times = ["startedAt", "seenAt", "thinkingMs", "chargedMs", "deadline", "endedAt"].filter((name) => turn[name]);
  const sockets = client.sockets.filter(({ openedAt }) => openedAt);
  return [
    `${game}, ply ${ply}: ${times.map((name) => `${name} ${Math.round(turn[name])}`).join(", ")}`,
    `on ${sockets.map(({ machine, openedAt, closedAt }) => `${machine.name} ${period(openedAt, closedAt)}`).join(", ")}`,
    faults
      .filter(({ from }) => from < (turn.endedAt ?? Infinity))
      .map(({ kind, machine, from, to }) => `${kind} of ${machine.name} ${period(from, to)}`)
      .join(", "),
  ].join("\n  ");
}

/** Whether the player lacked a connection, or their node or the store had a fault, before the clock was to run out. */
function wasCutOff({ client, startedAt, deadline }, disruptions) {
  const until = deadline + PROMPT_MS;
  const socket = client.sockets.find(
    ({ openedAt, closedAt }) => openedAt <= startedAt && closedAt >= Math.min(until, client.quitAt),
  );
  const isOwn = ({ isOfStore, machine }) => isOfStore || machine === socket.machine;
  return !socket || disruptions.some((fault) => isOwn(fault) && overlaps(fault, startedAt - RECOVERY_MS, until));
}

/** A player who quits during or just after a fault of a node that they have used looks like one whom it cut off. */
function seemedCutOff({ client, deadline }, disruptions) {
  const wasUsed = ({ isOfStore, machine }) => isOfStore || client.sockets.some((socket) => socket.machine === machine);
  const { quitAt } = client;
  return quitAt <= deadline && disruptions.some((fault) => wasUsed(fault) && overlaps(fault, quitAt - QUIT_MS, quitAt));
}

function overlaps({ from, to }, start, end) {
  return from <= end && to >= start;
}

import { messageOf } from "@tictactoe/shared/text";
import type { Admission } from "./gateway/admission.js";
import { ServerNode } from "./server-node.js";
import { openStore } from "./store/open-store.js";
import type { Lifetimes } from "./store/store.js";
import type { Clock } from "./support/clock.js";
import { StartupError } from "./support/errors.js";
import type { Log } from "./support/log.js";
import { completeSettings, type Settings, unknownSettings } from "./support/settings.js";

/** Completes a program's settings. It warns of any name that is not in `known`: in the log, or else on stderr. */
export function readSettings(given: Partial<Settings>, known: readonly string[], log: Log | undefined): Settings {
  for (const warning of unknownSettings(given, known)) {
    if (log) log.warn({}, warning);
    else process.emitWarning(`tictactoe-rooms: ${warning}`);
  }
  return completeSettings(given);
}

/** Opens the store, and starts a node on it. Rejects with `StartupError` if it cannot. */
export async function startNode(
  settings: Settings,
  admission: Admission,
  clock: Clock,
  log: Log,
  neverShortened: readonly (keyof Lifetimes)[] = [],
): Promise<ServerNode> {
  const prometheus = settings.metrics ? await import("./support/metrics.js") : undefined;
  const store = await openStore({ ...settings, userId: process.getuid?.() }, log, clock);
  const metrics = prometheus && new prometheus.Metrics(process);
  const node = new ServerNode({ store, settings, admission, clock, log, metrics });
  try {
    // The node shares this object, and reads no lifetime before it starts.
    for (const name of neverShortened)
      settings[name] = Math.max(settings[name], (await store.lifetimes())?.[name] ?? 0);
    await node.start();
  } catch (error) {
    await node.stop();
    throw new StartupError(
      `Cannot use ${store.name} (${messageOf(error)}). Check that it is running and takes writes.`,
    );
  }
  return node;
}

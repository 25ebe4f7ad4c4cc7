import { once } from "node:events";
import { deferred, sleep } from "../api/async.js";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { RoomModel } from "../view-models/room.js";
import { standingOf } from "../view-models/standings.js";
import { TournamentModel } from "../view-models/tournament.js";
import { type Bot, whyUnplayable } from "./bot.js";
import { BotPlayer, type PlayerHooks, RoomClosed } from "./bot-player.js";
import type { ProgramHost } from "./program.js";
import { Runner } from "./runner.js";

/** What an entrant runs with, and reports to. */
export interface EntrantHooks extends PlayerHooks, ProgramHost {
  /** Called once it has entered. */
  onEntered?(name: string): void;
  /** Starts the program this long before the bot enters, for a return to a game whose clock waits for it. */
  readonly loadMs?: number;
}

/**
 * Enters a bot in a tournament and plays its games, until that is finished, the bot is withdrawn or the signal is
 * aborted. The program starts with its first game, and is always stopped.
 */
export async function playTournament(client: Client, code: string, bot: Bot, hooks: EntrantHooks): Promise<void> {
  if (hooks.signal.aborted) return;
  // Many entrants share the caller's signal, and Node warns of many listeners on one. A derived signal adds none.
  const signal = AbortSignal.any([hooks.signal]);
  const runner = new Runner(bot, { ...hooks, signal });
  try {
    await Promise.race([once(signal, "abort"), playGames(client, code, runner, { ...hooks, signal })]);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await runner.stop();
  }
}

async function playGames(client: Client, code: string, runner: Runner, hooks: EntrantHooks): Promise<void> {
  const model = new TournamentModel(client, await client.tournaments.watch(code), true);
  const refusal = whyUnplayable(runner.bot, model.state.tournament);
  if (refusal) throw new Error(refusal);
  // If the program cannot start, its game finds that out again, and is lost.
  if (hooks.loadMs) await Promise.allSettled([runner.start(), sleep(hooks.loadMs, hooks.signal)]);
  hooks.signal.throwIfAborted();

  let changed = deferred<void>();
  hooks.signal.addEventListener("abort", () => changed.resolve());
  model.subscribe(() => changed.resolve());
  model.start();
  try {
    if (!(await enter(model))) return;
    hooks.onEntered?.(standingOf(model.state.tournament, client.player.id)?.name ?? client.player.name);
    while (!hooks.signal.aborted) {
      const { ownRoom, tournament, part, closeReason } = model.state;
      if (ownRoom) {
        model.putAway(ownRoom);
        await playGame(client, ownRoom, runner, hooks);
        if (!(await enter(model))) return;
        continue;
      }
      // Somebody who is withdrawn before the start is taken off the standings, and so is a spectator.
      if (tournament.state === "finished" || part === "withdrawn" || part === "spectator") return;
      if (closeReason) throw new Error("The tournament has closed before it was finished.");
      changed = deferred();
      await changed.promise;
    }
  } finally {
    model.stop();
  }
}

/** Makes the bot ready for a game. Returns false if it has been withdrawn. */
async function enter(model: TournamentModel): Promise<boolean> {
  try {
    await model.enter();
    return true;
  } catch (error) {
    if (isRefusal(error, "not_allowed") && model.state.part !== "spectator") return false;
    throw error;
  }
}

async function playGame(client: Client, code: string, runner: Runner, hooks: PlayerHooks): Promise<void> {
  try {
    const model = new RoomModel(client, await client.join(code), { role: "player", isUnattended: true });
    await new BotPlayer(model, runner, hooks).play(1);
  } catch (error) {
    // The room of a game that is over closes soon after. The tournament has its result.
    if (!(error instanceof RoomClosed) && !isRefusal(error, "room_not_found")) throw error;
  }
  await client.leave(code);
}

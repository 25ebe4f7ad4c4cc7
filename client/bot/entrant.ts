import { once } from "node:events";
import { sleep } from "../api/async.js";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { FollowedTournament, partOf, standingOf } from "../view-models/followed-tournament.js";
import { RoomModel } from "../view-models/room.js";
import { type Bot, BotFault, whyUnplayable } from "./bot.js";
import { BotPlayer, type PlayerHooks, RoomClosed } from "./bot-player.js";
import { Runner, type RunnerHost } from "./runner.js";

/** What an entrant runs with, and reports to. */
export interface EntrantHooks extends PlayerHooks, RunnerHost {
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
  const followed = new FollowedTournament(client, await client.tournaments.watch(code));
  const refusal = whyUnplayable(runner.bot, followed.tournament);
  if (refusal) throw new Error(refusal);
  if (hooks.loadMs) await Promise.all([load(runner), sleep(hooks.loadMs, hooks.signal)]);
  hooks.signal.throwIfAborted();

  const rooms: string[] = [];
  let isClosed = false;
  let wake = (): void => {};
  hooks.signal.addEventListener("abort", () => wake());
  followed.follow((event) => {
    if (event.type === "paired") rooms.push(event.room);
    if (event.type === "closed") isClosed = true;
    wake();
  });
  try {
    if (!(await enter(followed))) return;
    hooks.onEntered?.(standingOf(followed.tournament, client.player.id)?.name ?? client.player.name);
    while (!hooks.signal.aborted) {
      const room = rooms.shift();
      if (room) {
        await playGame(client, room, runner, hooks);
        if (!(await enter(followed))) return;
      } else if (isOverFor(followed)) {
        return;
      } else if (isClosed) {
        throw new Error("The tournament has closed before it was finished.");
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    followed.stop();
  }
}

/** Starts the program early. If it cannot start, its game finds that out again, and is lost. */
async function load(runner: Runner): Promise<void> {
  await runner.start().catch((error: unknown) => {
    if (!(error instanceof BotFault)) throw error;
  });
}

/** Makes the bot ready for a game. Returns false if it has been withdrawn. */
async function enter(followed: FollowedTournament): Promise<boolean> {
  try {
    await followed.enter();
    return true;
  } catch (error) {
    if (isRefusal(error, "not_allowed") && standingOf(followed.tournament, followed.client.player.id)) return false;
    throw error;
  }
}

/** Somebody who is withdrawn before the start is taken off the standings, and so is a spectator. */
function isOverFor({ tournament, client }: FollowedTournament): boolean {
  return tournament.state === "finished" || ["withdrawn", "spectator"].includes(partOf(tournament, client.player.id));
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

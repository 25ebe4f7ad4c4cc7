// Plays programs in this process, with no server.
import { setImmediate } from "node:timers/promises";
import type { GameSnapshot, SeatSnapshot } from "@tictactoe/shared/protocol";
import { type Game, type Pair, type PlayerSymbol, RulesEngine, replay } from "@tictactoe/shared/rules";
import type { System } from "../terminal/system.js";
import { snapshotOf } from "../view-models/game.js";
import { type Bot, BotFault, type Conditions, type NamedBot } from "./bot.js";
import type { ProgramHost } from "./program.js";
import { Runner, type Timing, TurnClock } from "./runner.js";
import { GameLog } from "./saved-games.js";

/** A match between two programs. */
export interface Match {
  readonly sides: readonly [NamedBot, NamedBot];
  readonly engine: RulesEngine;
  /** What each pair of games starts from, with the start of their ids. The match ends with the last. */
  readonly starts: IterableIterator<{ readonly id: string; readonly opening: readonly Pair[] }>;
  readonly concurrency: number;
  /** The folder that games are saved in. */
  readonly save: string | undefined;
  readonly system: System;
  /** Ends the match at once. */
  readonly signal: AbortSignal;
  /** Given two games from one opening: the first side was X, and then O. */
  onPair(asX: GameSnapshot, asO: GameSnapshot): void;
  onFault(side: NamedBot, message: string): void;
}

/** One side's program in one of the games that are played at once. */
interface Seat {
  readonly side: NamedBot;
  readonly runner: Runner;
  readonly log: GameLog | undefined;
  /** What it has done wrong in the current pair of games. */
  readonly faults: string[];
}

/** Plays a match, and stops its programs however that ends. Rejects if a program gives no move in a whole pair. */
export async function playMatch(match: Match): Promise<void> {
  if (match.signal.aborted) return;
  const { sides, system, save } = match;
  const failure = new AbortController();
  const signal = AbortSignal.any([match.signal, failure.signal]);
  const seats: Seat[] = [];
  const seatFor = (side: NamedBot): Seat => {
    const log = save === undefined ? undefined : new GameLog(save, side.name);
    const host = { system, signal, suspends: true, onStderr: () => {}, ...log?.hooks };
    const seat = { side, log, faults: [], runner: new Runner(side.bot, host) };
    seats.push(seat);
    return seat;
  };
  const playPairs = async (): Promise<void> => {
    const [a, b] = [seatFor(sides[0]), seatFor(sides[1])];
    for (const { id, opening } of match.starts) {
      const start = replay(match.engine, opening);
      const asX = await playGame({ ...match, signal }, `${id}a`, start, { X: a, O: b });
      const asO = await playGame({ ...match, signal }, `${id}b`, start, { X: b, O: a });
      for (const { side, faults } of [a, b]) {
        const hasRun = seats.some((seat) => seat.side === side && seat.runner.hasRun);
        if (faults.length > 0 && !hasRun) throw new Error(`${side.name} did not run. ${faults.at(-1)}`);
        for (const message of faults.splice(0)) match.onFault(side, message);
      }
      match.onPair(asX, asO);
    }
  };
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  try {
    await Promise.race([stopped, Promise.all(Array.from({ length: match.concurrency }, playPairs))]);
  } finally {
    failure.abort();
    await Promise.all(seats.map(({ runner }) => runner.stop()));
  }
}

async function playGame(
  match: Match,
  id: string,
  start: Game,
  seats: Readonly<Record<PlayerSymbol, Seat>>,
): Promise<GameSnapshot> {
  const { rules } = match.engine;
  let game = start;
  let fault: BotFault | undefined;
  for (let symbol = game.turn; symbol; symbol = game.turn) {
    const { runner, log, faults } = seats[symbol];
    try {
      game = game.play(await runner.move({ game: snapshotOf(id, game), rules, symbol }, new TurnClock(runner.bot)));
    } catch (error) {
      // A program that was told to stop has not crashed.
      match.signal.throwIfAborted();
      if (!(error instanceof BotFault)) throw error;
      game = game.forfeit(symbol);
      fault = error;
      runner.kill();
      log?.addFault(error.message);
      faults.push(error.message);
    }
  }
  const ended = { ...snapshotOf(id, game), ...(fault && { reason: "resigned", fault: fault.fault }) };
  // What a program wrote to stderr before its last answer may not have been read yet.
  if (match.save !== undefined) await setImmediate();
  match.signal.throwIfAborted();
  const players = { X: playerIn(seats.X), O: playerIn(seats.O) };
  for (const { runner, log } of Object.values(seats)) {
    runner.endGame();
    log?.saveWith({ ...ended, rules, players, opponent: "friend" });
  }
  return ended;
}

function playerIn({ side: { name, bot } }: Seat): SeatSnapshot {
  return { id: bot.computerLevel ? null : name, name, level: bot.computerLevel, wins: 0 };
}

/** Asks a program to open a game, and stops it. Returns its fault if it names no cell. */
export async function tryOut(bot: Bot, under: Conditions & Timing, host: ProgramHost): Promise<BotFault | undefined> {
  const { rules } = under;
  const runner = new Runner(bot, host);
  const game = snapshotOf("trial", replay(new RulesEngine(rules), []));
  try {
    await runner.move({ game, rules, symbol: "X" }, new TurnClock(bot, under));
    await runner.stop();
    return undefined;
  } catch (error) {
    if (!(error instanceof BotFault)) throw error;
    return runner.hasRun ? undefined : error;
  } finally {
    runner.kill();
  }
}

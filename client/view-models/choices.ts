// What a player chooses: the settings for their next game, and a first name.
import {
  LEVELS,
  type Level,
  levelName,
  levelsFor,
  type OPPONENTS,
  QUICK_MATCH_TURN_SECONDS,
  type RoomOptions,
} from "@tictactoe/shared/protocol";
import { type Rules, RulesEngine, TIEBREAKS, type Tiebreak, VARIANTS, type Variant } from "@tictactoe/shared/rules";

/** A kind of game. */
export type Opponent = (typeof OPPONENTS)[number];

/** The settings for the player's next game. */
export interface Choices {
  readonly level: Level;
  /** The side of a square board, or a variant. */
  readonly board: number | Variant;
  /** It counts only on a board that has one. */
  readonly tiebreak?: Tiebreak;
  readonly symbol: NonNullable<RoomOptions["symbol"]>;
  /** The time for each move; `null` for no clock. */
  readonly turnSeconds: number | null;
}

/** What a new player starts with. */
export const DEFAULT_CHOICES: Choices = { level: "medium", board: 3, symbol: "X", turnSeconds: null };

/** The boards that are offered, by size. */
export const BOARD_CHOICES: readonly Choices["board"][] = [3, 4, 5, ...VARIANTS, 15];

/** The tie-breaks that are offered in Ultimate, starting with none. */
export const TIEBREAK_CHOICES: readonly Choices["tiebreak"][] = [undefined, ...TIEBREAKS];

/** The symbols that are offered. */
export const SYMBOL_CHOICES: readonly Choices["symbol"][] = ["X", "O", "random"];

/** The clocks that are offered. */
export const CLOCK_CHOICES: readonly Choices["turnSeconds"][] = [null, 10, 30, 60, 300];

/** Choices that were saved, with the default for each one that is missing or not offered. */
export function readChoices(saved: Readonly<Record<string, unknown>>): Choices {
  const pick = <Key extends keyof Choices>(key: Key, offered: readonly Choices[Key][]): Choices[Key] =>
    offered.find((each) => each === saved[key]) ?? DEFAULT_CHOICES[key];
  return {
    level: pick("level", LEVELS.map(levelName)),
    board: pick("board", BOARD_CHOICES),
    tiebreak: pick("tiebreak", TIEBREAK_CHOICES),
    symbol: pick("symbol", SYMBOL_CHOICES),
    turnSeconds: pick("turnSeconds", CLOCK_CHOICES),
  };
}

/** The rules of the chosen board. */
export function rulesFor({ board, tiebreak }: Choices): Rules {
  return new RulesEngine(typeof board === "number" ? { rows: board, cols: board } : { variant: board, tiebreak }).rules;
}

/** The chosen level, or medium if that level does not play on the chosen board. */
export function levelFor(choices: Choices): Level {
  return levelsFor(rulesFor(choices)).includes(choices.level) ? choices.level : "medium";
}

/** The room to ask for. Only the computer has a level, and a quick match has no choice of symbol and always a clock. */
export function roomOptionsFor(choices: Choices, opponent: Opponent): RoomOptions {
  const rules = rulesFor(choices);
  if (opponent === "anyone") return { opponent, rules, turnSeconds: choices.turnSeconds ?? QUICK_MATCH_TURN_SECONDS };
  const options = { symbol: choices.symbol, rules, turnSeconds: choices.turnSeconds ?? undefined };
  return opponent === "computer" ? { ...options, level: levelFor(choices) } : { ...options, opponent };
}

/** A game against the computer on a given board, for somebody who has stopped waiting for a quick match. */
export function computerGameOn(rules: Rules, { level, symbol }: Choices): RoomOptions {
  return { level: levelsFor(rules).includes(level) ? level : DEFAULT_CHOICES.level, symbol, rules };
}

const ADJECTIVES = `Agile Amber Azure Bold Brave Breezy Bright Brisk Calm Cheery Clever Coral Cosmic Cosy Crafty Curious
  Dapper Daring Deft Eager Early Fair Fancy Fleet Frosty Gentle Glad Golden Grand Happy Hardy Honest Humble Jade Jaunty
  Jolly Keen Kind Lively Loyal Lucky Lunar Mellow Merry Mighty Misty Neat Nimble Noble Patient Plucky Polite Proud Quick
  Quiet Rapid Silver Snowy Solar Steady Sunny Swift Wise Witty`.split(/\s+/);
const ANIMALS = `Alpaca Badger Bear Bison Camel Cheetah Condor Crane Cricket Deer Dolphin Dove Eagle Egret Elk Falcon
  Ferret Finch Fox Gazelle Gecko Giraffe Hare Hawk Heron Ibex Ibis Iguana Jaguar Kestrel Koala Lark Lemur Leopard Lion
  Llama Lynx Magpie Marmot Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Parrot Pelican Penguin Puffin
  Puma Quail Raven Robin Salmon Seal Sparrow Swan Tiger Toucan Wren`.split(/\s+/);

/** A name for a new player that says nothing about them, such as `Brisk Otter`. */
export function newNickname(): string {
  return [ADJECTIVES, ANIMALS].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}

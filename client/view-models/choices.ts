// What a player chooses: the settings for their next game, and a first name.
import {
  type GameClock,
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
  /** The time for each move, if that is limited. */
  readonly turnSeconds: number | null;
  /** A clock for the whole game, in place of that. */
  readonly clock?: GameClock;
  /** Set to keep a game with a friend out of the public list. */
  readonly isUnlisted?: true;
}

/** How a game is timed, in a player's choices, a room or a tournament. */
export type Timing = Pick<Choices, "turnSeconds" | "clock">;

export const DEFAULT_CHOICES: Choices = { level: "medium", board: 3, symbol: "X", turnSeconds: null };

/** The values that are offered for each choice but the clock for a whole game. Boards go by size. */
const OFFERED: { readonly [Key in Exclude<keyof Choices, "clock">]: readonly Choices[Key][] } = {
  level: LEVELS.map(levelName),
  board: [3, 4, 5, ...VARIANTS, 15],
  tiebreak: [undefined, ...TIEBREAKS],
  symbol: ["X", "O", "random"],
  turnSeconds: [null, 10, 30, 60, 300],
  isUnlisted: [undefined, true],
};

const GAME_CLOCKS: readonly GameClock[] = [
  { seconds: 60, increment: 0 },
  { seconds: 180, increment: 2 },
  { seconds: 600, increment: 5 },
];

/** Every clock that is offered. Each has both fields, so that it replaces the last when spread over the choices. */
export const TIMING_CHOICES: readonly Timing[] = [
  ...OFFERED.turnSeconds.map((turnSeconds) => ({ turnSeconds, clock: undefined })),
  ...GAME_CLOCKS.map((clock) => ({ turnSeconds: null, clock })),
];

/** Which of `TIMING_CHOICES` is chosen. */
export function chosenTiming({ turnSeconds, clock }: Timing): Timing | undefined {
  return TIMING_CHOICES.find((each) => (clock ? isSameClock(clock, each.clock) : each.turnSeconds === turnSeconds));
}

export function timingOptions({ turnSeconds, clock }: Timing): Pick<RoomOptions, "turnSeconds" | "clock"> {
  return clock ? { clock } : { turnSeconds: turnSeconds ?? undefined };
}

function isSameClock(clock: GameClock, other: Partial<GameClock> | undefined): boolean {
  return clock.seconds === other?.seconds && clock.increment === other.increment;
}

/** Choices that were saved, with the default for each one that is missing or not offered. */
export function readChoices(saved: Readonly<Record<string, unknown>>): Choices {
  const offered = new Map<string, readonly unknown[]>(Object.entries(OFFERED));
  const known = Object.entries(saved).filter(([key, value]) => offered.get(key)?.includes(value));
  const clock = GAME_CLOCKS.find((each) => isSameClock(each, Object(saved.clock)));
  return { ...DEFAULT_CHOICES, ...Object.fromEntries(known), clock };
}

/** A choice of one among a few values. */
export interface Picker<Value> {
  readonly values: readonly Value[];
  readonly chosen: Value;
  onChoose(value: Value): void;
}

/** A `Picker` for each of the choices. */
export function pickersFor(choices: Choices, choose: (changes: Partial<Choices>) => void) {
  const picker = <Key extends keyof typeof OFFERED>(key: Key): Picker<Choices[Key]> => ({
    values: OFFERED[key],
    chosen: choices[key],
    onChoose: (value) => choose({ [key]: value }),
  });
  return {
    board: picker("board"),
    tiebreak: picker("tiebreak"),
    symbol: picker("symbol"),
    isUnlisted: picker("isUnlisted"),
    level: { ...picker("level"), values: levelsFor(rulesFor(choices)), chosen: levelFor(choices) },
    timing: { values: TIMING_CHOICES, chosen: chosenTiming(choices) ?? choices, onChoose: choose },
  };
}

export function rulesFor({ board, tiebreak }: Choices): Rules {
  return new RulesEngine(typeof board === "number" ? { rows: board, cols: board } : { variant: board, tiebreak }).rules;
}

/** The chosen level, or medium if that level does not play on the chosen board. */
function levelFor(choices: Choices): Level {
  return levelsFor(rulesFor(choices)).includes(choices.level) ? choices.level : "medium";
}

/** The room to ask for. Only the computer has a level, and a quick match has no choice of symbol and always a clock. */
export function roomOptionsFor(choices: Choices, opponent: Opponent): RoomOptions {
  const rules = rulesFor(choices);
  const turnSeconds = choices.turnSeconds ?? (opponent === "anyone" ? QUICK_MATCH_TURN_SECONDS : null);
  const timing = timingOptions({ turnSeconds, clock: choices.clock });
  if (opponent === "anyone") return { opponent, rules, ...timing };
  const options = { symbol: choices.symbol, rules, ...timing };
  if (opponent === "friend" && choices.isUnlisted) return { ...options, opponent, private: true };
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

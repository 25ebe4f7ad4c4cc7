import { LEVELS } from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import { isSmall } from "../follow/wording.js";
import type { Choices, Outcome, PromptPage, State } from "./state.js";

/** A row of the home screen. One with a `value` is a choice, which left and right turn through. */
export interface MenuItem {
  readonly label: string;
  readonly value?: string;
  readonly about: string;
  /** Enter is a step of 1. */
  choose(step: number): Outcome;
}

const SYMBOL_CHOICES = ["X", "O", "random"] as const;
const SIDES = [3, 4, 5, 15];
const ABOUT_LEVEL = {
  easy: "Easy sees nothing coming.",
  classic: "Classic likes the centre, then corners.",
  medium: "Medium blocks, but can be forked.",
  hard: "Hard plays as well as it can.",
};

/** The home screen's rows, for its keys and its view alike. */
export function menuItems(state: State): MenuItem[] {
  const { side, symbol } = state.choices;
  const { rules } = new RulesEngine({ rows: side });
  const levels = LEVELS.filter((each) => each !== "classic" || isSmall(rules));
  const level = levels.find((each) => each === state.choices.level) ?? "medium";
  const [code] = state.resumable;
  const act = (action: Outcome["action"]) => (): Outcome => ({ state, action });
  const ask = (asks: PromptPage["asks"]) => (): Outcome => ({
    state: { ...state, page: { type: "prompt", asks, text: "" } },
  });
  const change = (choices: Partial<Choices>): Outcome => ({
    state: { ...state, choices: { ...state.choices, ...choices } },
  });
  return [
    ...(code
      ? [{ label: "Resume your game", about: `Room ${code} is as you left it.`, choose: act({ type: "resume", code }) }]
      : []),
    {
      label: "Play the computer",
      about: ABOUT_LEVEL[level],
      choose: act({ type: "create", options: { level, symbol, rules } }),
    },
    {
      label: "Level",
      value: level,
      about: ABOUT_LEVEL[level],
      choose: (step) => change({ level: turn(levels, level, step) }),
    },
    {
      label: "Board",
      value: `${side}x${side}`,
      about: `${rules.inARow} in a row wins.`,
      choose: (step) => change({ side: turn(SIDES, side, step) }),
    },
    {
      label: "Symbol",
      value: symbol,
      about: "X moves first.",
      choose: (step) => change({ symbol: turn(SYMBOL_CHOICES, symbol, step) }),
    },
    {
      label: "Play a friend",
      about: "Get a code to share.",
      choose: act({ type: "create", options: { opponent: "friend", symbol, rules } }),
    },
    { label: "Join by code", about: "Take the seat that a friend has kept.", choose: ask("code") },
    {
      label: "Quick match",
      about: "Play whoever asks next.",
      choose: act({ type: "create", options: { opponent: "anyone", rules } }),
    },
    { label: "Two at one keyboard", about: "Take turns in this window.", choose: ask("otherName") },
    { label: "Watch", about: "See which games are on.", choose: act({ type: "lobby" }) },
    { label: "Past games", about: "Your totals, and replays.", choose: act({ type: "history", selected: 0 }) },
  ];
}

function turn<Value>(values: readonly Value[], current: Value, step: number): Value {
  return values.at((values.indexOf(current) + step) % values.length) ?? current;
}

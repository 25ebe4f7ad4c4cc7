import { type Level, levelsFor, type RoomOptions } from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import { boardNameOf } from "../../text/room.js";
import { BOARD_CHOICES, rulesFor } from "../board-choice.js";
import { request, resume } from "../navigation.js";
import type { Choices, Next, State } from "../state.js";
import { openLobby } from "./lobby.js";
import { openPrompt } from "./prompt.js";

/** An item of the home page's menu. One with a `value` is a setting, which left and right cycle through. */
export interface MenuItem {
  readonly label: string;
  readonly value?: string;
  readonly about: string;
  /** `step` is -1 for left, and 1 for right or Enter. */
  choose(step: number): Next;
}

const SYMBOL_CHOICES = ["X", "O", "random"] as const;
const ABOUT_LEVEL: Record<Level, string> = {
  easy: "Easy sees nothing coming.",
  classic: "Classic likes the centre, then corners.",
  medium: "Medium blocks, but can be forked.",
  hard: "Hard plays as well as it can.",
};

/** The home page's menu, which both its keys and its view are built from. */
export function menuItems(state: State): MenuItem[] {
  const { board, symbol } = state.choices;
  const { rules } = new RulesEngine(rulesFor(board));
  const levels = levelsFor(rules);
  const level = levels.find((each) => each === state.choices.level) ?? "medium";
  const aboutLevel = rules.variant && level === "medium" ? "Medium is a fair game for a newcomer." : ABOUT_LEVEL[level];
  const [code] = state.resumable;
  const create = (options: RoomOptions) => (): Next => request(state, { type: "create", options });
  const change = (choices: Partial<Choices>): Next => ({
    state: { ...state, choices: { ...state.choices, ...choices } },
  });
  return [
    ...(code
      ? [{ label: "Resume your game", about: `Room ${code} is as you left it.`, choose: () => resume(state, code) }]
      : []),
    {
      label: "Play the computer",
      about: aboutLevel,
      choose: create({ level, symbol, rules }),
    },
    {
      label: "Level",
      value: level,
      about: aboutLevel,
      choose: (step) => change({ level: cycle(levels, level, step) }),
    },
    {
      label: "Board",
      value: boardNameOf(rules),
      about: rules.variant ? "Your move picks their board." : `${rules.inARow} in a row wins.`,
      choose: (step) => change({ board: cycle(BOARD_CHOICES, board, step) }),
    },
    {
      label: "Symbol",
      value: symbol,
      about: "X moves first.",
      choose: (step) => change({ symbol: cycle(SYMBOL_CHOICES, symbol, step) }),
    },
    {
      label: "Play a friend",
      about: "Get a code to share.",
      choose: create({ opponent: "friend", symbol, rules }),
    },
    {
      label: "Join by code",
      about: "Take the seat that a friend has kept.",
      choose: () => openPrompt(state, { asks: "code" }),
    },
    {
      label: "Quick match",
      about: "Play whoever asks next.",
      choose: create({ opponent: "anyone", rules }),
    },
    {
      label: "Two at one keyboard",
      about: "Take turns in this window.",
      choose: () => openPrompt(state, { asks: "otherName" }),
    },
    { label: "Watch", about: "See which games are on.", choose: () => openLobby(state) },
    {
      label: "Past games",
      about: "Your totals, and replays.",
      choose: () => request(state, { type: "loadHistory", selected: 0 }),
    },
  ];
}

function cycle<Value>(values: readonly Value[], current: Value, step: number): Value {
  return values.at((values.indexOf(current) + step) % values.length) ?? current;
}

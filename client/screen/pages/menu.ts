// The items of the home page's menu, which both its keys and its view are built from.
import { levelsFor } from "@tictactoe/shared/protocol";
import {
  BOARD_CHOICES,
  type Choices,
  CLOCK_CHOICES,
  levelFor,
  type Opponent,
  roomOptionsFor,
  rulesFor,
  SYMBOL_CHOICES,
} from "../../game/choices.js";
import { aboutBoard, aboutLevel, settingsOf, WAYS_TO_PLAY } from "../../text/choices.js";
import { clockNameOf } from "../../text/numbers.js";
import { boardNameOf } from "../../text/room.js";
import { FIRST_ITEM, openPage, request, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { openLobby } from "./lobby.js";
import { requestPractice } from "./practice.js";
import { openPrompt } from "./prompt.js";
import { type UnfinishedGame, unfinishedGames } from "./unfinished.js";

/** An item of the menu. */
export interface MenuItem {
  /** What the selection is kept by, so that it stays put when the unfinished games change. */
  readonly id: string;
  readonly label: string;
  readonly about: string;
  /** A second line, for a game that the item starts: the settings that it will have. */
  readonly detail?: string;
  /** A setting's value. */
  readonly value?: string;
  /** Set if left and right cycle through the values. */
  readonly cycles?: boolean;
  /** The kind of game that it starts. */
  readonly opponent?: Opponent;
  /** The game that it returns to. */
  readonly game?: UnfinishedGame;
  /** `step` is -1 for left, and 1 for right or Enter. */
  choose(step: number): Next;
}

/** The menu's four groups, in the order that Down goes through them. */
export type Menu = Readonly<Record<"settings" | "play" | "unfinished" | "more", readonly MenuItem[]>>;

/** The menu. It has at most `gameRows` rows for unfinished games; if they need more, the last leads to the full list. */
export function menuOf(state: State, gameRows: number, opponent?: Opponent): Menu {
  const left = { settings: settings(state, opponent), play: waysToPlay(state) };
  const [unfinished, more] = [gamesToResume(state, gameRows), otherPages(state)];
  // A single row is for a menu that scrolls, where it would otherwise be out of sight.
  return gameRows > 1 ? { ...left, unfinished, more } : { unfinished, ...left, more };
}

/** With an `opponent`, each value is what a game of that kind will use. */
function settings(state: State, opponent: Opponent = "computer"): MenuItem[] {
  const { choices } = state;
  const rules = rulesFor(choices);
  const used = roomOptionsFor(choices, opponent);
  const level = levelFor(choices);
  const cycling = <Key extends keyof Choices>(id: Key, values: readonly Choices[Key][], current = choices[id]) => ({
    id,
    cycles: true,
    choose(step: number): Next {
      const value = values.at((values.indexOf(current) + step) % values.length);
      return { state: { ...state, choices: { ...choices, [id]: value } } };
    },
  });
  return [
    {
      id: "name",
      label: "Name",
      value: state.connection.name,
      about: "Each name is its own player, with its own games and record.",
      choose: () => openPrompt(state, { asks: "name" }),
    },
    { ...cycling("board", BOARD_CHOICES), label: "Board", value: boardNameOf(rules), about: aboutBoard(rules) },
    {
      ...cycling("turnSeconds", CLOCK_CHOICES),
      label: "Clock",
      value: clockNameOf(used.turnSeconds),
      about: "The time for each move. A quick match always has a clock.",
    },
    {
      ...cycling("symbol", SYMBOL_CHOICES),
      label: "Symbol",
      value: used.symbol,
      about: "X moves first. In a quick match you do not choose.",
    },
    {
      ...cycling("level", levelsFor(rules), level),
      label: "Level",
      value: used.level,
      about: aboutLevel(level, rules),
      detail: "Only the computer has a level.",
    },
  ];
}

function waysToPlay(state: State): MenuItem[] {
  const { choices } = state;
  const rules = rulesFor(choices);
  const starting = (opponent: Opponent): Omit<MenuItem, "about"> => {
    const options = roomOptionsFor(choices, opponent);
    const choose = (): Next => request(state, { type: "create", options });
    return { id: opponent, opponent, label: WAYS_TO_PLAY[opponent], detail: settingsOf(options, rules), choose };
  };
  return [
    { ...starting("computer"), id: FIRST_ITEM, about: "Start a game now." },
    { ...starting("friend"), about: "Get a code to share." },
    { ...starting("anyone"), about: "Play whoever asks for the same." },
    {
      ...starting("local"),
      about: "Take turns in this window.",
      choose: () => openPrompt(state, { asks: "otherName" }),
    },
    {
      id: "join",
      label: "Join by code",
      about: "Type a friend's code, or paste their link or command.",
      choose: () => openPrompt(state, { asks: "code" }),
    },
  ];
}

function gamesToResume(state: State, rows: number): MenuItem[] {
  const games = unfinishedGames(state);
  const items = games.map(
    (game): MenuItem => ({
      id: game.code,
      label: game.opponent,
      about: `Go back to your game in room ${game.code}.`,
      game,
      choose: () => resume(state, game.code),
    }),
  );
  // A game's row does not explain itself without the heading, which one row has no room for.
  if (games.length === 0 || (games.length <= rows && rows > 1)) return items;
  const all: MenuItem = {
    id: "unfinished",
    label: rows > 1 ? `All ${games.length} games...` : `Unfinished games (${games.length})`,
    about: "Pick a game to go back to.",
    choose: () => showPage(state, { type: "home", selected: games[0]?.code ?? "", showsAllGames: true }),
  };
  return [...items.slice(0, rows - 1), all];
}

function otherPages(state: State): MenuItem[] {
  return [
    {
      id: "practice",
      label: "Practice",
      about: "Try again the moves that you got wrong in your own games.",
      choose: () => requestPractice(state),
    },
    {
      id: "history",
      label: "Past games",
      about: "Your record, and replays with a coach.",
      choose: () => request(state, { type: "loadHistory", selected: 0 }),
    },
    { id: "watch", label: "Watch", about: "See which games are on.", choose: () => openLobby(state) },
    {
      id: "help",
      label: "Rules and keys",
      about: "How to play on each board.",
      choose: () => openPage(state, { type: "help", top: 0 }),
    },
  ];
}

// The items of the home page's menu, which both its keys and its view are built from.
import { isTournamentCode, levelsFor } from "@tictactoe/shared/protocol";
import {
  aboutLevel,
  beatenOf,
  boardSettings,
  levelNumberOf,
  type Setting,
  settingsOf,
  WAYS_TO_PLAY,
} from "../../text/choices.js";
import { counted, timingNameOf } from "../../text/phrases.js";
import { boardNameOf } from "../../text/room.js";
import { opponentOf, turnOf } from "../../text/viewpoint.js";
import {
  type Choices,
  chosenTiming,
  levelFor,
  type Opponent,
  roomOptionsFor,
  rulesFor,
  SYMBOL_CHOICES,
  TIMING_CHOICES,
  UNLISTED_CHOICES,
} from "../../view-models/choices.js";
import { levelsBeaten } from "../../view-models/history.js";
import { symbolToPlay } from "../../view-models/viewpoint.js";
import { type App, FIRST_ITEM } from "../app.js";
import { openPage, openPrompt, resume, startGame } from "../navigation.js";
import { isNarrow } from "../widgets/frame.js";
import { span } from "../widgets/layout.js";
import { openHistory } from "./history.js";
import { openLobby } from "./lobby.js";
import { openPractice } from "./practice.js";
import { openHelp } from "./text.js";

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
  choose(step: number): void;
}

/** The menu's four groups, in the order that Down goes through them. */
export type Menu = Readonly<Record<"settings" | "play" | "unfinished" | "more", readonly MenuItem[]>>;

/** The menu. It has at most `gameRows` rows for unfinished games; if they need more, the last leads to the full list. */
export function menuOf(app: App, gameRows: number, opponent?: Opponent): Menu {
  const left = { settings: settings(app, opponent), play: waysToPlay(app) };
  const [unfinished, more] = [gamesToResume(app, gameRows), otherPages(app)];
  // A single row is for a menu that scrolls, where it would otherwise be out of sight.
  return gameRows > 1 ? { ...left, unfinished, more } : { unfinished, ...left, more };
}

/** With an `opponent`, each value is what a game of that kind will use. */
function settings(app: App, opponent: Opponent = "computer"): MenuItem[] {
  const { choices } = app;
  const rules = rulesFor(choices);
  const used = roomOptionsFor(choices, opponent);
  const level = levelFor(choices);
  const cycling = <Key extends keyof Choices>(id: Key, values: readonly Choices[Key][], current = choices[id]) => ({
    id,
    cycles: true,
    choose: (step: number) => app.choose({ [id]: nextOf(values, current, step) }),
  });
  const itemOf = ({ label, about = "", values, chosen, nameOf, onChoose }: Setting<unknown>): MenuItem => {
    const choose = (step: number): void => onChoose(nextOf(values, chosen, step));
    return { id: label, label, about, value: nameOf(chosen), cycles: true, choose };
  };
  return [
    {
      id: "name",
      label: "Name",
      value: app.client.player.name,
      about: "Each name is its own player, with its own games and record.",
      choose: () => openPrompt(app, { asks: "name" }),
    },
    {
      ...cycling("isUnlisted", UNLISTED_CHOICES),
      label: "Listed",
      value: choices.isUnlisted ? "no" : "yes",
      about: "Whether strangers can find and watch your game with a friend.",
    },
    ...boardSettings(choices, (changes) => app.choose(changes)).map(itemOf),
    {
      id: "turnSeconds",
      cycles: true,
      choose: (step) => app.choose({ ...nextOf(TIMING_CHOICES, chosenTiming(choices), step) }),
      label: "Clock",
      value: timingNameOf(used),
      about: choices.clock
        ? "Minutes for the whole game + seconds that each move adds."
        : "The time for each move. A quick match always has a clock.",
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
      value: used.level && [...new Set([levelNumberOf(level), level])].join(" "),
      about: aboutLevel(level),
      detail: beatenOf(levelsBeaten(app.record, rules), rules),
    },
  ];
}

function nextOf<T>(values: readonly T[], current: T, step: number): T | undefined {
  return values.at((values.indexOf(current) + step) % values.length);
}

function waysToPlay(app: App): MenuItem[] {
  const { choices } = app;
  const rules = rulesFor(choices);
  const starting = (opponent: Opponent): Omit<MenuItem, "about"> => {
    const options = roomOptionsFor(choices, opponent);
    const choose = (): void => startGame(app, options);
    return { id: opponent, opponent, label: WAYS_TO_PLAY[opponent], detail: settingsOf(options, rules), choose };
  };
  return [
    { ...starting("computer"), id: FIRST_ITEM, about: "Start a game now." },
    { ...starting("friend"), about: "Get a code to share." },
    { ...starting("anyone"), about: "Play whoever asks for the same." },
    {
      ...starting("local"),
      about: "Take turns in this window.",
      choose: () => openPrompt(app, { asks: "otherName" }),
    },
    {
      id: "join",
      label: "Join by code",
      about: "Type a friend's code, or paste their link or command.",
      choose: () => openPrompt(app, { asks: "code" }),
    },
  ];
}

function gamesToResume(app: App, rows: number): MenuItem[] {
  const games = unfinishedGames(app);
  const items = games.map(
    (game): MenuItem => ({
      id: game.code,
      label: game.opponent,
      about: `Go back to your game in room ${game.code}.`,
      game,
      choose: () => resume(app, game.code),
    }),
  );
  // A game's row does not explain itself without the heading, which one row has no room for.
  if (games.length === 0 || (games.length <= rows && rows > 1)) return items;
  const all: MenuItem = {
    id: "unfinished",
    label: rows > 1 ? `All ${games.length} games...` : `Unfinished games (${games.length})`,
    about: "Pick a game to go back to.",
    choose: () => openUnfinished(app, games),
  };
  return [...items.slice(0, rows - 1), all];
}

function otherPages(app: App): MenuItem[] {
  return [
    {
      id: "practice",
      label: "Practice",
      about: "Try again the moves that you got wrong in your own games.",
      choose: () => openPractice(app),
    },
    {
      id: "history",
      label: "Past games",
      about: "Your record, and replays with a coach.",
      choose: () => openHistory(app),
    },
    { id: "watch", label: "Watch", about: "See which games are on.", choose: () => openLobby(app) },
    {
      id: "help",
      label: "Rules and keys",
      about: "How to play on each board.",
      choose: () => openHelp(app),
    },
  ];
}

/** An unfinished game, in words. Of a room that the server has not described, only the code is known. */
export interface UnfinishedGame {
  readonly code: string;
  readonly opponent: string;
  readonly board: string;
  readonly turn: string;
  readonly isOwnTurn: boolean;
}

/** The player's unfinished games, latest first. */
function unfinishedGames({ resumable, ownRooms, lastRoom, playerId }: App): UnfinishedGame[] {
  return resumable.map((code) => {
    const listed = ownRooms.find((each) => each.code === code);
    const isNewer = lastRoom?.room.code === code && lastRoom.room.version > (listed?.version ?? -1);
    const room = isNewer ? lastRoom.room : listed;
    const kind = isTournamentCode(code) ? "Tournament" : "Room";
    if (!room) return { code, opponent: `${kind} ${code}`, board: "", turn: "", isOwnTurn: false };
    const viewpoint = { room, playerId };
    return {
      code,
      opponent: opponentOf(viewpoint),
      board: boardNameOf(room.rules),
      turn: turnOf(viewpoint),
      isOwnTurn: symbolToPlay(viewpoint) !== undefined,
    };
  });
}

function openUnfinished(app: App, games: readonly UnfinishedGame[]): void {
  const items = games.map(({ code, opponent, board, turn, isOwnTurn }) => ({
    cells: [code, opponent, board, span(turn, isOwnTurn ? "good" : "dim")],
  }));
  const list = {
    headings: [!isNarrow(app.display) && "Room", "Against", "Board", "Turn"],
    names: [1],
    items,
    selected: 0,
  };
  const choose = (index: number): void => resume(app, games[index]?.code ?? "");
  openPage(app, { type: "choice", title: "unfinished", note: counted(games.length, "game"), ...list, choose });
}

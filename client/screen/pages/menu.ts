// The items of the home page's menu, which both its keys and its view are built from.
import { isTournamentCode, levelsFor, type RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  ABOUT_TIEBREAK,
  aboutBoard,
  aboutLevel,
  beatenOf,
  levelNumberOf,
  settingsOf,
  tiebreakNameOf,
  WAYS_TO_PLAY,
} from "../../text/choices.js";
import { timingNameOf } from "../../text/phrases.js";
import { boardNameOf } from "../../text/room.js";
import { opponentOf, turnOf } from "../../text/viewpoint.js";
import {
  BOARD_CHOICES,
  type Choices,
  chosenTiming,
  levelFor,
  type Opponent,
  roomOptionsFor,
  rulesFor,
  SYMBOL_CHOICES,
  TIEBREAK_CHOICES,
  TIMING_CHOICES,
  UNLISTED_CHOICES,
} from "../../view-models/choices.js";
import { levelsBeaten } from "../../view-models/history.js";
import { symbolToPlay } from "../../view-models/viewpoint.js";
import { FIRST_ITEM, openHome, openPage, openPrompt, showPage } from "../navigation.js";
import { requestHistory, resume, startGame } from "../requests.js";
import type { HomePage, Next, PageMessage, State } from "../state.js";
import { type Content, isNarrow } from "../widgets/frame.js";
import { centreEach, span } from "../widgets/layout.js";
import { listKeys, listView, pageSizeFor, selectionAfter } from "../widgets/list.js";
import { openLobby } from "./lobby.js";
import { requestPractice } from "./practice.js";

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
  const tiebreak: MenuItem = {
    ...cycling("tiebreak", TIEBREAK_CHOICES),
    label: "Ties",
    value: tiebreakNameOf(rules.tiebreak),
    about: ABOUT_TIEBREAK,
  };
  return [
    {
      id: "name",
      label: "Name",
      value: state.connection.name,
      about: "Each name is its own player, with its own games and record.",
      choose: () => openPrompt(state, { asks: "name" }),
    },
    {
      ...cycling("isUnlisted", UNLISTED_CHOICES),
      label: "Listed",
      value: choices.isUnlisted ? "no" : "yes",
      about: "Whether strangers can find and watch your game with a friend.",
    },
    { ...cycling("board", BOARD_CHOICES), label: "Board", value: boardNameOf(rules), about: aboutBoard(rules) },
    ...(rules.variant === "ultimate" ? [tiebreak] : []),
    {
      id: "turnSeconds",
      cycles: true,
      choose(step: number): Next {
        const at = TIMING_CHOICES.indexOf(chosenTiming(choices) ?? choices);
        const timing = TIMING_CHOICES.at((at + step) % TIMING_CHOICES.length);
        return { state: { ...state, choices: { ...choices, ...timing } } };
      },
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
      detail: beatenOf(levelsBeaten(state.record ?? [], rules), rules),
    },
  ];
}

function waysToPlay(state: State): MenuItem[] {
  const { choices } = state;
  const rules = rulesFor(choices);
  const starting = (opponent: Opponent): Omit<MenuItem, "about"> => {
    const options = roomOptionsFor(choices, opponent);
    const choose = (): Next => startGame(state, options);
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
      choose: () => requestHistory(state, 0),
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

/** An unfinished game, in words. Of a room that the server has not described, only the code is known. */
export interface UnfinishedGame {
  readonly code: string;
  readonly opponent: string;
  readonly board: string;
  readonly turn: string;
  readonly isOwnTurn: boolean;
}

/** The player's unfinished games, latest first. */
function unfinishedGames({ resumable, ownRooms, lastRoom, connection }: State): UnfinishedGame[] {
  return resumable.map((code) => {
    const listed = ownRooms.find((each) => each.code === code);
    const isNewer = lastRoom?.room.code === code && lastRoom.room.version > (listed?.version ?? -1);
    const room = isNewer ? lastRoom.room : listed;
    const kind = isTournamentCode(code) ? "Tournament" : "Room";
    if (!room) return { code, opponent: `${kind} ${code}`, board: "", turn: "", isOwnTurn: false };
    const viewpoint = { room, playerId: connection.playerId };
    return {
      code,
      opponent: opponentOf(viewpoint),
      board: boardNameOf(room.rules),
      turn: turnOf(viewpoint),
      isOwnTurn: symbolToPlay(viewpoint) !== undefined,
    };
  });
}

/** Takes a fresh list. A code that no list has had is kept: a tournament, or a room that was left since the list was asked for. */
export function receiveOwnRooms(state: State, ownRooms: readonly RoomSnapshot[]): State {
  const listed = new Set([...state.ownRooms, ...ownRooms].map(({ code }) => code));
  const resumable = [...ownRooms.map(({ code }) => code), ...state.resumable.filter((code) => !listed.has(code))];
  return { ...state, ownRooms, resumable };
}

/** Choosing a game returns to it. */
export function updateUnfinished(state: State, page: HomePage, message: PageMessage): Next {
  if (message.type === "key" && message.key === "escape") return openHome(state);
  const { resumable } = state;
  const current = Math.max(0, resumable.indexOf(page.selected));
  const selection = selectionAfter(message, current, resumable.length, pageSizeFor(state.display));
  const code = selection && resumable[selection.index];
  if (!selection || !code) return { state };
  return selection.isChosen ? resume(state, code) : showPage(state, { ...page, selected: code });
}

/** The games, one a row. */
export function viewUnfinished(state: State, page: HomePage): Content {
  const { display } = state;
  const games = unfinishedGames(state);
  const selected = Math.max(0, state.resumable.indexOf(page.selected));
  return {
    corner: [span("unfinished", "bold")],
    message: games.length > 0 ? [[span(`Game ${selected + 1} of ${games.length}`, "dim")]] : [],
    footer: { messageRows: 1, keyRows: isNarrow(display) ? 2 : 1 },
    keys: listKeys(display, games.length > 0 ? "resume" : undefined),
    body(width, height) {
      if (games.length === 0) return centreEach([[span("You have no unfinished game.", "bold")]], width);
      const items = games.map(({ code, opponent, board, turn, isOwnTurn }) => ({
        cells: [code, opponent, board, span(turn, isOwnTurn ? "good" : "dim")],
      }));
      const widths = isNarrow(display) ? [0, width - 22, 9, 11] : [8, 28, 10, 11];
      const list = { headings: ["Room", "Against", "Board", "Turn"], widths, items, selected };
      return listView(list, display, width, Math.min(height, games.length + 2));
    },
  };
}

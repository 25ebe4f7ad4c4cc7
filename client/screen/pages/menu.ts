// The items of the home page's menu, which both its keys and its view are built from.
import { isTournamentCode, OPPONENTS } from "@tictactoe/shared/protocol";
import {
  aboutLevel,
  beatenOf,
  boardSettings,
  levelNumberOf,
  nameProblem,
  settingsOf,
  suggestName,
  WAYS_TO_PLAY,
} from "../../text/choices.js";
import { timingNameOf } from "../../text/phrases.js";
import { opponentOf } from "../../text/viewpoint.js";
import {
  type Choices,
  type Opponent,
  type Picker,
  pickersFor,
  roomOptionsFor,
  rulesFor,
} from "../../view-models/choices.js";
import { levelsBeaten } from "../../view-models/history.js";
import type { Viewpoint } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { openHome, openPrompt, startGame } from "../navigation.js";
import { resume } from "../seats.js";
import { openHistory } from "./history.js";
import { openLobby } from "./lobby.js";
import { openPractice } from "./practice.js";
import { openCodePrompt } from "./prompt.js";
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
  /** The game that it returns to. */
  readonly game?: Viewpoint;
  /** `step` is -1 for left, and 1 for right or Enter. */
  choose(step: number): void;
}

/** The menu's four groups. */
export type Menu = Readonly<Record<"settings" | "play" | "unfinished" | "more", readonly MenuItem[]>>;

const ABOUT_OPPONENT: Record<Opponent, string> = {
  computer: "Start a game now.",
  friend: "Get a code to share.",
  anyone: "Play whoever asks for the same.",
  local: "Take turns in this window.",
};

/** The menu. If the `selected` item starts a game, the settings are those that this kind of game will use. */
export function menuOf(app: App, selected: string): Menu {
  const link = (label: string, about: string, open: (app: App) => void): MenuItem => ({
    id: label,
    label,
    about,
    choose: () => open(app),
  });
  const name = link("Name", "Each name is its own player, with its own games and record.", askName);
  return {
    settings: [{ ...name, value: app.client.player.name }, ...settings(app, selected)],
    play: [
      ...OPPONENTS.map((opponent) => wayToPlay(app, opponent)),
      link("Join by code", "Type a friend's code, or paste their link or command.", openCodePrompt),
    ],
    unfinished: app.resumable.map((code) => gameToResume(app, code)),
    more: [
      link("Practice", "Try again the moves that you got wrong in your own games.", openPractice),
      link("Past games", "Your record, and replays with a coach.", openHistory),
      link("Watch", "See which games are on.", openLobby),
      link("Rules and keys", "How to play on each board.", openHelp),
    ],
  };
}

function settings(app: App, selected: string): MenuItem[] {
  const { choices } = app;
  const rules = rulesFor(choices);
  const used = roomOptionsFor(choices, OPPONENTS.find((each) => each === selected) ?? "computer");
  const choose = (changes: Partial<Choices>): void => app.choose(changes);
  const { isUnlisted, timing, symbol, level } = pickersFor(choices, choose);
  const aboutClock = choices.clock
    ? "Minutes for the whole game + seconds that each move adds."
    : "The time for each move. A quick match always has a clock.";
  const aboutListing = "Whether strangers can find and watch your game with a friend.";
  const levelInUse = used.level && [...new Set([levelNumberOf(used.level), used.level])].join(" ");
  const beaten = beatenOf(levelsBeaten(app.record, rules), rules);
  return [
    cycling("Listed", isUnlisted, choices.isUnlisted ? "no" : "yes", aboutListing),
    ...boardSettings(choices, choose).map((each) => cycling(each.label, each, each.nameOf(each.chosen), each.about)),
    cycling("Clock", timing, timingNameOf(used), aboutClock),
    cycling("Symbol", symbol, used.symbol, "X moves first. In a quick match you do not choose."),
    { ...cycling("Level", level, levelInUse, aboutLevel(level.chosen)), detail: beaten },
  ];
}

function cycling(label: string, { values, chosen, onChoose }: Picker<unknown>, value?: string, about = ""): MenuItem {
  const choose = (step: number): void => onChoose(values.at((values.indexOf(chosen) + step) % values.length));
  return { id: label, label, about, value, cycles: true, choose };
}

function askName(app: App): void {
  const [{ client }, { connector }] = [app, app.context];
  openPrompt(app, {
    question: "What is your name?",
    note: "Each name is its own player. Type an earlier name to get its games back.",
    enter: "save",
    placeholder: client.player.name,
    problemOf: nameProblem,
    submit: (name) =>
      app.request(connector.connect(name, client.url), (renamed) => {
        connector.chooseName(name);
        app.switchTo(renamed);
        openHome(app);
      }),
  });
}

function wayToPlay(app: App, opponent: Opponent): MenuItem {
  const options = roomOptionsFor(app.choices, opponent);
  const askOtherName = (): void =>
    openPrompt(app, {
      question: "Who is the second player?",
      enter: "play",
      placeholder: suggestName(app.client.player.name),
      problemOf: nameProblem,
      submit: (otherName) => startGame(app, { ...options, otherName }),
    });
  return {
    id: opponent,
    label: WAYS_TO_PLAY[opponent],
    about: ABOUT_OPPONENT[opponent],
    detail: settingsOf(options, rulesFor(app.choices)),
    choose: opponent === "local" ? askOtherName : () => startGame(app, options),
  };
}

/** Of a tournament, or of a room that the server has not described, only the code is known. */
function gameToResume(app: App, code: string): MenuItem {
  const { ownRooms, lastRoom, playerId } = app;
  const listed = ownRooms.find((each) => each.code === code);
  const isNewer = lastRoom?.room.code === code && lastRoom.room.version > (listed?.version ?? -1);
  const room = isNewer ? lastRoom.room : listed;
  const game = room && { room, playerId };
  const label = game ? opponentOf(game) : `${isTournamentCode(code) ? "Tournament" : "Room"} ${code}`;
  return { id: code, label, about: `Go back to your game in room ${code}.`, game, choose: () => resume(app, code) };
}

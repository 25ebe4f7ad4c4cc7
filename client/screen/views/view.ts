import type { State } from "../state.js";
import { type Content, frame } from "./frame.js";
import { historyView } from "./history.js";
import { homeView } from "./home.js";
import { centreEach, clip, type Display, type Line, middle, wrap } from "./layout.js";
import { lobbyView } from "./lobby.js";
import { promptView } from "./prompt.js";
import { replayView } from "./replay.js";
import { roomView } from "./room.js";

const SMALLEST = { width: 34, height: 13 };

/** The whole screen, as a pure function of the state and the window: exactly one line for each row. */
export function view(state: State, display: Display): Line[] {
  const { width, height } = display;
  const lines = isTooSmall(display) ? tooSmall(display) : frame(state, display, contentOf(state, display));
  return middle(lines, height).map((line) => clip(line, width));
}

/** Whether the window can show nothing but a plea for a bigger one. */
export function isTooSmall({ width, height }: Display): boolean {
  return width < SMALLEST.width || height < SMALLEST.height;
}

function tooSmall({ width }: Display): Line[] {
  const needs = `Needs ${SMALLEST.width}x${SMALLEST.height}.`;
  return centreEach(
    [...wrap("Window", width, "bold"), ...wrap("too small.", width, "bold"), ...wrap(needs, width)],
    width,
  );
}

function contentOf(state: State, display: Display): Content {
  const { page } = state;
  switch (page.type) {
    case "home":
      return homeView(state, page, display);
    case "prompt":
      return promptView(state, page);
    case "lobby":
      return lobbyView(page, display);
    case "history":
      return historyView(state, page, display);
    case "replay":
      return replayView(page, display);
    case "room":
      return roomView(state, page, display);
  }
}

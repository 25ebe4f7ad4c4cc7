import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { nameProblem } from "../../identity/check-name.js";
import { suggestName } from "../../text/names.js";
import { rulesFor } from "../board-choice.js";
import type { PageMessage } from "../messages.js";
import { openHome, openPage, request, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import type { Content } from "../widgets/frame.js";
import { centreEach, clip, fit, graphemesOf, span, wrap } from "../widgets/layout.js";
import { openRoom } from "./room/page.js";

/** What is asked for: a room's code, the second name at one keyboard, or a name for the other seat of one's own room. */
export type Question =
  { readonly asks: "code" | "otherName" } | { readonly asks: "otherSeat"; readonly room: RoomSnapshot };

/** A question, and the text typed so far. */
export type PromptPage = Question & { readonly type: "prompt"; readonly text: string };

const MAX_TEXT_LENGTH = 100;
const FIELD_WIDTH = 26;
const QUESTIONS = {
  code: "What is the room's code?",
  otherName: "Who is the second player?",
  otherSeat: "This is your own room. To take the other seat, give another name:",
};

/** Asks a question, with an empty field. */
export function openPrompt(state: State, question: Question): Next {
  return openPage(state, { ...question, type: "prompt", text: "" });
}

/** Keys edit the text, Enter submits it, and Escape declines to answer. */
export function updatePrompt(state: State, page: PromptPage, message: PageMessage): Next {
  if (message.type !== "key") return { state };
  const { key } = message;
  const edit = (text: string): Next => showPage(state, { ...page, text });
  if (key === "enter") return submit(state, page);
  if (key === "escape") return page.asks === "otherSeat" ? openRoom(state, page.room, "player") : openHome(state);
  if (key === "backspace") return edit(graphemesOf(page.text).slice(0, -1).join(""));
  if (key === "ctrl-u") return edit("");
  const isNamedKey = [...key].length > 1;
  if (isNamedKey || page.text.length >= MAX_TEXT_LENGTH) return { state };
  return edit(page.text + (page.asks === "code" ? key.toUpperCase() : key));
}

function submit(state: State, page: PromptPage): Next {
  const typed = page.text.trim();
  if (page.asks === "code") return typed ? request(state, { type: "join", code: typed }) : { state };
  const ownName = state.connection.name;
  const name = typed || suggestName(ownName);
  const notice = nameProblem(name, page.asks === "otherSeat" ? ownName : undefined);
  if (notice) return { state: { ...state, notice } };
  if (page.asks === "otherSeat") return request(state, { type: "takeOtherSeat", room: page.room, name });
  const { symbol, board } = state.choices;
  const rules = rulesFor(board);
  return request(state, { type: "create", options: { opponent: "local", otherName: name, symbol, rules } });
}

/** One question, and the field for its answer. */
export function viewPrompt(state: State, { asks, text }: PromptPage): Content {
  const placeholder = text === "" && asks !== "code" ? suggestName(state.connection.name) : "";
  const field = [...clip([span(text, "bold")], FIELD_WIDTH - 1), span(" ", "inverse"), span(placeholder, "dim")];
  return {
    corner: [],
    message: [],
    keys: [
      ["enter", asks === "otherName" ? "play" : "join"],
      ["esc", asks === "otherSeat" ? "keep your own seat" : "back"],
    ],
    body: (width) =>
      centreEach(
        [
          ...wrap(QUESTIONS[asks], width, "bold"),
          [],
          [span("[ ", "dim"), ...fit(field, FIELD_WIDTH), span(" ]", "dim")],
        ],
        width,
      ),
  };
}

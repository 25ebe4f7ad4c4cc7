import { suggestName } from "../../follow/venue.js";
import type { PromptPage, State } from "../state.js";
import type { Content } from "./frame.js";
import { centreEach, clip, fit, span, wrap } from "./layout.js";

const FIELD_WIDTH = 26;
const QUESTIONS = {
  code: "What is the room's code?",
  otherName: "Who is the second player?",
  otherSeat: "This is your own room. To take the other seat, give another name:",
};

/** One question, and the field for its answer. */
export function promptView(state: State, { asks, text }: PromptPage): Content {
  const placeholder = text === "" && asks !== "code" ? suggestName(state.name) : "";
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

import { isTournamentCode } from "@tictactoe/shared/protocol";
import { nameProblem, suggestName } from "../../text/names.js";
import { serverNameOf } from "../../text/servers.js";
import { roomOptionsFor } from "../../view-models/choices.js";
import { type Invitation, MAX_INVITATION_LENGTH, readInvitation } from "../../view-models/links.js";
import { takeOtherSeat } from "../../view-models/seats.js";
import { openHome, openPage, showPage } from "../navigation.js";
import {
  joinByCode,
  loadReplay,
  onServer,
  openRoom,
  request,
  startGame,
  takeSeat,
  watchRoom,
  watchTournament,
} from "../requests.js";
import type { Next, PageMessage, PromptPage, State, Task } from "../state.js";
import { type Content, innerWidth } from "../widgets/frame.js";
import { centreEach, fit, graphemesOf, type Row, span, wrap } from "../widgets/layout.js";

const MAX_NAME_LENGTH = 200;
const FIELD_WIDTH = 26;
const WIDEST_FIELD = 70;
/** Text this short is taken for a try at a code, and the server is asked about it. */
const SHORT_TEXT = /^[\p{L}\p{N} ]{1,8}$/u;
const NO_CODE =
  "That has no room's code in it, or its server's address is wrong. A code has six characters, or seven for a tournament.";
const WORDING = {
  code: { question: "What is the room's code?", enter: "join", note: "You can paste your friend's link or command." },
  name: {
    question: "What is your name?",
    enter: "save",
    note: "Each name is its own player. Type an earlier name to get its games back.",
  },
  otherName: { question: "Who is the second player?", enter: "play", note: "" },
  otherSeat: {
    question: "This is your own room. To take the other seat, give another name:",
    enter: "join",
    note: "",
  },
};

/** Pasted text goes into a prompt's field. At home an invitation opens that prompt; anything else is ignored. */
export function receivePaste(state: State, pasted: string): Next {
  const { page } = state;
  const text = pasted
    .slice(0, 10 * MAX_INVITATION_LENGTH)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "");
  const cleared = { ...state, notice: undefined };
  const isInvitation = readInvitation(text) !== undefined;
  if (page.type === "prompt") {
    const kept = page.asks === "code" && isInvitation && !SHORT_TEXT.test(text.trim()) ? "" : page.text;
    const filled = withText(page, kept + text);
    // An answer that is typed faster than it is read, as over a slow link, arrives with its Enter as one paste.
    if (/^[^\n]+\n$/.test(pasted))
      return updatePrompt({ ...cleared, page: filled }, filled, { type: "key", key: "enter" });
    return showPage(cleared, filled);
  }
  if (page.type !== "home" || !isInvitation) return { state };
  return openPage(cleared, withText({ type: "prompt", asks: "code", text: "" }, text));
}

/** Keys edit the text, Enter submits it, and Escape declines to answer. */
export function updatePrompt(state: State, page: PromptPage, message: PageMessage): Next {
  if (message.type !== "key") return { state };
  const { key } = message;
  const edit = (text: string): Next => showPage(state, withText(page, text));
  if (key === "enter") return page.asks === "code" ? submitCode(state, page.text.trim()) : submitName(state, page);
  if (key === "escape") return page.asks === "otherSeat" ? openRoom(state, page.room, "player") : openHome(state);
  if (key === "backspace") return edit(graphemesOf(page.text).slice(0, -1).join(""));
  if (key === "ctrl-u") return edit("");
  const isNamedKey = [...key].length > 1;
  return isNamedKey ? { state } : edit(page.text + key);
}

function withText(page: PromptPage, text: string): PromptPage {
  const limit = page.asks === "code" ? MAX_INVITATION_LENGTH : MAX_NAME_LENGTH;
  return { ...page, text: [...text.trimStart()].slice(0, limit).join("") };
}

function submitCode(state: State, typed: string): Next {
  const invitation = readInvitation(typed);
  if (invitation) return request(state, taskFor(state, invitation));
  if (SHORT_TEXT.test(typed)) return request(state, taskFor(state, { action: "join", code: typed.toUpperCase() }));
  return { state: { ...state, notice: typed ? NO_CODE : undefined } };
}

function taskFor(state: State, invitation: Invitation): Task {
  const { server } = invitation;
  if (invitation.action === "replay") return onServer(server, loadReplay(invitation.gameId, { type: "home" }));
  const { code, action } = invitation;
  if (isTournamentCode(code)) return onServer(server, watchTournament(code, action === "join"));
  return onServer(server, action === "join" ? joinByCode(state, code, true) : watchRoom(code));
}

function submitName(state: State, page: PromptPage): Next {
  const ownName = state.connection.name;
  const name = page.text.trim() || placeholderOf(state, page);
  const notice = nameProblem(name, page.asks === "otherSeat" ? ownName : undefined);
  if (notice) return { state: { ...state, notice } };
  if (page.asks === "otherSeat")
    return takeSeat(state, ({ connector, client }) => takeOtherSeat(connector, { client, room: page.room }, name));
  if (page.asks === "otherName")
    return startGame(state, { ...roomOptionsFor(state.choices, "local"), otherName: name });
  return request(state, async ({ connector, client, switchTo }) => {
    const renamed = await connector.connect(name, client.url);
    connector.chooseName(name);
    switchTo(renamed);
    return openHome;
  });
}

/** What an empty answer stands for. */
function placeholderOf({ connection }: State, { asks }: PromptPage): string {
  if (asks === "code") return "";
  return asks === "name" ? connection.name : suggestName(connection.name);
}

/** One question, and the field for its answer. */
export function viewPrompt(state: State, page: PromptPage): Content {
  const { question, enter, note } = WORDING[page.asks];
  const width = innerWidth(state.display);
  const invitation = page.asks === "code" ? readInvitation(page.text) : undefined;
  const understood = invitation && wrap(describe(invitation, state.isWaiting), width, "good");
  return {
    corner: [],
    message: state.notice ? [] : (understood ?? wrap(note, width, "dim")),
    footer: { messageRows: 3, keyRows: 1 },
    keys: [
      ["enter", invitation?.action ?? enter],
      ["esc", page.asks === "otherSeat" ? "keep your seat" : "back"],
    ],
    body: () => centreEach([...wrap(question, width, "bold"), [], fieldOf(state, page, width)], width),
  };
}

/** Says where Enter leads, so that nobody is taken to another server unawares. */
function describe(invitation: Invitation, isWaiting: boolean): string {
  const what =
    invitation.action === "replay"
      ? "A finished game"
      : `${isTournamentCode(invitation.code) ? "Tournament" : "Room"} ${invitation.code}`;
  return `${what}${invitation.server ? ` on ${serverNameOf(invitation.server)}` : ""}${isWaiting ? "..." : "."}`;
}

/** The field grows with its text, and then shows the end of it. */
function fieldOf(state: State, page: PromptPage, width: number): Row {
  const text = page.asks === "code" && SHORT_TEXT.test(page.text) ? page.text.toUpperCase() : page.text;
  const size = Math.max(FIELD_WIDTH, Math.min(span(text).width + 1, WIDEST_FIELD, width - 4));
  const end = graphemesOf(text).slice(-size);
  while (span(end.join("")).width >= size) end.shift();
  const field = [span(end.join(""), "bold"), span(" ", "inverse"), span(text ? "" : placeholderOf(state, page), "dim")];
  return [span("[ ", "dim"), ...fit(field, size), span(" ]", "dim")];
}

import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { Client } from "../../api/client.js";
import { RequestError } from "../../api/errors.js";
import { isNotFound, notFoundOf, serverNameOf } from "../../text/servers.js";
import { type Invitation, isSameServer, MAX_INVITATION_LENGTH, readInvitation } from "../../view-models/links.js";
import type { App } from "../app.js";
import { openHome, openPrompt, openRoom, openTournament } from "../navigation.js";
import { openFoundSeat, seatIn } from "../seats.js";
import type { PromptPage } from "../state.js";
import { type Content, innerWidth } from "../widgets/frame.js";
import { centreEach, fit, graphemesOf, type Input, type Row, span, wrap } from "../widgets/layout.js";
import { openReplay } from "./replay.js";

const MAX_NAME_LENGTH = 200;
const FIELD_WIDTH = 26;
const WIDEST_FIELD = 70;
/** Text this short is taken for a try at a code, and the server is asked about it. */
const SHORT_TEXT = /^[\p{L}\p{N} ]{1,8}$/u;
const NO_CODE =
  "That has no room's code in it, or its server's address is wrong. A code has six characters, or seven for a tournament.";
const ELSEWHERE = "paste the whole link, or the command with its --server";

/** Asks for a room's code, or for any invitation. */
export function openCodePrompt(app: App): void {
  openPrompt(app, {
    question: "What is the room's code?",
    note: "You can paste your friend's link or command.",
    enter: "join",
    isForCode: true,
    submit(typed) {
      const guess = SHORT_TEXT.test(typed) ? ({ action: "join", code: typed.toUpperCase() } as const) : undefined;
      const invitation = readInvitation(typed) ?? guess;
      if (invitation) app.request(accept(app, invitation), (open) => open());
      else if (typed) app.notice = NO_CODE;
    },
  });
}

/** Pasted text goes into a prompt's field. At home an invitation opens that prompt; anything else is ignored. */
export function receivePaste(app: App, pasted: string): void {
  const { page } = app;
  const text = pasted
    .slice(0, 10 * MAX_INVITATION_LENGTH)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "");
  const isInvitation = readInvitation(text) !== undefined;
  if (page.type === "home" && isInvitation) openCodePrompt(app);
  const prompt = app.page;
  if (prompt.type !== "prompt") return;
  const replaces = prompt.isForCode && isInvitation && !SHORT_TEXT.test(text.trim());
  setText(prompt, (replaces ? "" : prompt.text) + text);
  app.notice = undefined;
  // An answer that is typed faster than it is read, as over a slow link, arrives with its Enter as one paste.
  if (prompt === page && /^[^\n]+\n$/.test(pasted)) updatePrompt(app, prompt, { key: "enter" });
}

/** Keys edit the text, Enter submits it, and Escape declines to answer. */
export function updatePrompt(app: App, page: PromptPage, { key = "" }: Input): void {
  if (key === "enter") {
    const answer = page.text.trim() || (page.placeholder ?? "");
    app.notice = page.problemOf?.(answer);
    if (!app.notice) page.submit(answer);
  } else if (key === "escape" && page.escape) page.escape.run();
  else if (key === "escape") openHome(app);
  else if (key === "backspace") setText(page, graphemesOf(page.text).slice(0, -1).join(""));
  else if (key === "ctrl-u") setText(page, "");
  else if ([...key].length === 1) setText(page, page.text + key);
}

function setText(page: PromptPage, text: string): void {
  const limit = page.isForCode ? MAX_INVITATION_LENGTH : MAX_NAME_LENGTH;
  page.text = [...text.trimStart()].slice(0, limit).join("");
}

/**
 * Looks an invitation up on the server that it names, or else on the one in use, and returns the step that opens it.
 * Only then does the screen move to that server. A refusal that there is no such room or game says which was asked.
 */
async function accept(app: App, invitation: Invitation): Promise<() => void> {
  const [{ server }, own] = [invitation, app.client];
  const client =
    !server || isSameServer(server, own.url) ? own : await app.context.connector.connect(own.player.name, server);
  const open = await lookUp(app, client, invitation).catch(async (error: unknown) => {
    if (client !== own) await client.close();
    throw isNotFound(error) ? new RequestError(error.code, notFoundOf(error, client.url, ELSEWHERE)) : error;
  });
  return () => {
    app.switchTo(client);
    open();
  };
}

async function lookUp(app: App, client: Client, invitation: Invitation): Promise<() => void> {
  if (invitation.action === "replay")
    return client.review(invitation.gameId).then((review) => () => openReplay(app, review));
  const { code, action } = invitation;
  if (isTournamentCode(code))
    return client.tournaments.watch(code).then((snapshot) => () => openTournament(app, snapshot, action === "join"));
  if (action === "join") return seatIn(app, client, code).then((seat) => () => openFoundSeat(app, seat));
  return client.watch(code, { spectate: true }).then((room) => () => openRoom(app, room, "spectator"));
}

/** One question, and the field for its answer. */
export function viewPrompt(app: App, page: PromptPage): Content {
  const { question, enter, note = "" } = page;
  const width = innerWidth(app.display);
  const invitation = page.isForCode ? readInvitation(page.text) : undefined;
  const understood = invitation && wrap(describe(invitation, app.isWaiting), width, "good");
  return {
    corner: [],
    message: app.notice ? [] : (understood ?? wrap(note, width, "dim")),
    footer: { messageRows: 3, keyRows: 1 },
    keys: [
      ["enter", invitation?.action ?? enter],
      ["esc", page.escape?.does ?? "back"],
    ],
    body: () => centreEach([...wrap(question, width, "bold"), [], fieldOf(page, width)], width),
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
function fieldOf(page: PromptPage, width: number): Row {
  const text = page.isForCode && SHORT_TEXT.test(page.text) ? page.text.toUpperCase() : page.text;
  const size = Math.max(FIELD_WIDTH, Math.min(span(text).width + 1, WIDEST_FIELD, width - 4));
  const end = graphemesOf(text).slice(-size);
  while (span(end.join("")).width >= size) end.shift();
  const field = [span(end.join(""), "bold"), span(" ", "inverse"), span(text ? "" : (page.placeholder ?? ""), "dim")];
  return [span("[ ", "dim"), ...fit(field, size), span(" ]", "dim")];
}

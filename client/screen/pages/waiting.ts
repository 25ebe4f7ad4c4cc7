// A room before its game begins: an invitation for a friend, or the wait for a quick match.

import { rivalCommand } from "../../terminal/share.js";
import { CLOSE_ROOM, minutesAndSeconds, STOP_LOOKING, TIME_WAITED } from "../../text/phrases.js";
import { waitingFor } from "../../text/room.js";
import { choicesSeenBy } from "../../text/viewpoint.js";
import { awaitsMatch, ownSymbols } from "../../view-models/viewpoint.js";
import type { App } from "../app.js";
import { hintsFor, openHome } from "../navigation.js";
import type { RoomPage } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { codeRow, invitationRows, shareKey } from "../widgets/invitation.js";
import { centreEach, paragraphs, type Row, span, wrap } from "../widgets/layout.js";

/** What a key does for the player who waits. */
export function handleWaitingKey(app: App, page: RoomPage, key: string): void {
  if (key === shareKeyFor(app, page)?.[0]) app.request(app.context.connector.startSharing());
  const text = `${awaitsMatch(page) ? STOP_LOOKING : CLOSE_ROOM}?`;
  if (key === "escape") app.asking = { text, yes: "close it", no: "keep waiting", confirm: () => openHome(app) };
}

/** Everything on the waiting page but its corner. */
export function viewWaiting(app: App, page: RoomPage): Omit<Content, "corner"> {
  const { display, guests } = app;
  const { code, opponent } = page.room;
  const common: Omit<Content, "corner" | "body"> = {
    isForCopying: true,
    message: messageFor(app, page, innerWidth(display)),
    keys: [
      ...hintsFor(page.model.actions, display),
      shareKeyFor(app, page),
      ["esc", ownSymbols(page).length > 0 ? "cancel" : "lobby"],
    ],
  };
  if (!guests.pageUrl || opponent !== "friend") {
    const footer = { messageRows: display.height >= 20 ? 2 : 1, keyRows: 1 };
    return { ...common, footer, body: (width, height) => centreEach(withoutLink(app, page, width, height), width) };
  }
  const blank = display.height >= 20 ? [[]] : [];
  const content = {
    code,
    pageUrl: guests.pageUrl,
    heading: (columns: number) => [...wrap(waitingFor(page.room), columns, "bold"), ...blank, codeRow(code)],
    details: (columns: number) => choicesOf(page, columns),
  };
  const footer = { messageRows: display.height >= 30 ? 1 : 0, keyRows: 1 };
  return { ...common, footer, isTall: true, body: (width, height) => invitationRows(app, content, width, height) };
}

function shareKeyFor({ guests }: App, page: RoomPage): KeyHint | undefined {
  return page.room.opponent === "friend" && ownSymbols(page).length > 0 ? shareKey(guests) : undefined;
}

function messageFor(app: App, page: RoomPage, width: number): readonly Row[] {
  if (awaitsMatch(page)) return wrap("Or press c to play the computer.", width, "good");
  const mayShare = app.guests.isLocalOnly && shareKeyFor(app, page);
  const offer = isNarrow(app.display)
    ? "Press s to invite a phone."
    : "On a phone or another computer? Press s to share on your network.";
  return mayShare ? wrap(offer, width, "good") : [];
}

/** The page for a quick match, or for a friend who has no link to open. */
function withoutLink({ guests, now, client, context }: App, page: RoomPage, width: number, height: number): Row[] {
  const { room } = page;
  const heading = wrap(waitingFor(room), width, "bold");
  const choices = choicesOf(page, width);
  const command = (title: string, text: string): Row[] => [...wrap(title, width, "dim"), ...wrap(text, width, "bold")];
  if (room.opponent === "anyone") {
    const waited = minutesAndSeconds(Math.max(0, Math.floor((now - page.openedAt) / 1000)));
    const timer = awaitsMatch(page) ? [[span(`${TIME_WAITED} `, "dim"), span(waited, "bold")]] : [];
    const rival = command("A rival on this computer types:", rivalCommand(context.links, client.player.name, room));
    const others = guests.pageUrl ? command("Others find the server at:", guests.pageUrl) : [];
    return paragraphs([[...heading, ...timer], choices, rival, others], [], height);
  }
  const joining = command("They join with:", guests.commandFor("join", room.code));
  const watching = command("Others watch with:", guests.commandFor("watch", room.code));
  return paragraphs([heading, [codeRow(room.code)], joining, choices], [watching], height);
}

function choicesOf(page: RoomPage, width: number): Row[] {
  const [board = "", clock = "", ...side] = choicesSeenBy(page);
  return [`${board}. ${clock}`, ...side].flatMap((sentence) => wrap(`${sentence}.`, width));
}

// A room before its game begins: an invitation for a friend, or the wait for a quick match.

import { matchFlags } from "../../terminal/share-links.js";
import { CLOSE_ROOM, minutesAndSeconds, STOP_LOOKING, TIME_WAITED } from "../../text/phrases.js";
import { waitingFor } from "../../text/room.js";
import { choicesSeenBy } from "../../text/viewpoint.js";
import { roomLink } from "../../view-models/links.js";
import { awaitsMatch, ownSymbols } from "../../view-models/viewpoint.js";
import { hintsFor, viewQuestion } from "../actions.js";
import { openHome, showPage } from "../navigation.js";
import { requestSharing } from "../requests.js";
import type { Next, RoomPage, State } from "../state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { codeRow, invitationRows, shareKey } from "../widgets/invitation.js";
import { centreEach, type Row, span, wrap } from "../widgets/layout.js";

/** Whether the viewer is waiting for a quick match. */
export function isSeekingMatch(page: RoomPage): boolean {
  return !page.closeReason && awaitsMatch(page);
}

/** What a key does for the player who waits. */
export function handleWaitingKey(state: State, page: RoomPage, key: string): Next {
  if (key === shareKeyFor(state, page)?.[0]) return requestSharing(state);
  if (key !== "escape") return { state };
  const text = `${isSeekingMatch(page) ? STOP_LOOKING : CLOSE_ROOM}?`;
  return showPage(state, { ...page, asking: { text, yes: "close it", no: "keep waiting", confirm: openHome } });
}

/** Everything on the waiting page but its corner. */
export function viewWaiting(state: State, page: RoomPage): Omit<Content, "corner"> {
  const width = innerWidth(state.display);
  const { pageUrl, commandFor } = state.sharing;
  const { code, opponent } = page.room;
  if (pageUrl && opponent === "friend") {
    const content = {
      link: roomLink(pageUrl, code),
      command: commandFor("join", code),
      heading: (columns: number) => [
        ...wrap(waitingFor(page.room), columns, "bold"),
        ...(state.display.height >= 20 ? [[]] : []),
        codeRow(code),
      ],
      details: (columns: number) => choicesOf(page, columns),
    };
    return {
      isForCopying: true,
      isTall: true,
      footer: { messageRows: state.display.height >= 30 ? 1 : 0, keyRows: 1 },
      message: messageFor(state, page, width),
      keys: keysFor(state, page),
      body: (_, height) => invitationRows(state, content, width, height),
    };
  }
  return {
    isForCopying: true,
    footer: { messageRows: state.display.height >= 20 ? 2 : 1, keyRows: 1 },
    message: messageFor(state, page, width),
    keys: keysFor(state, page),
    body: (_, height) => centreEach(fitted(partsOf(state, page, width), height), width),
  };
}

function shareKeyFor({ sharing }: State, page: RoomPage): KeyHint | undefined {
  return page.room.opponent === "friend" && ownSymbols(page).length > 0 ? shareKey(sharing) : undefined;
}

function messageFor(state: State, page: RoomPage, width: number): readonly Row[] {
  if (page.asking) return viewQuestion(page.asking, state.display).message;
  if (isSeekingMatch(page)) return wrap("Or press c to play the computer.", width, "good");
  const mayShare = state.sharing.isLocalOnly && shareKeyFor(state, page);
  const offer = isNarrow(state.display)
    ? "Press s to invite a phone."
    : "On a phone or another computer? Press s to share on your network.";
  return mayShare ? wrap(offer, width, "good") : [];
}

function keysFor(state: State, page: RoomPage): readonly KeyHint[] {
  if (page.asking) return viewQuestion(page.asking, state.display).keys;
  const share = shareKeyFor(state, page);
  return [
    ...hintsFor(page.actions, state.display),
    ...(share ? [share] : []),
    ["esc", ownSymbols(page).length > 0 ? "cancel" : "lobby"],
    ["q", "quit"],
  ];
}

/** The page's paragraphs. The last is the least needed. */
function partsOf({ sharing, now }: State, page: RoomPage, width: number): Row[][] {
  const { room } = page;
  const heading = wrap(waitingFor(room), width, "bold");
  const choices = choicesOf(page, width);
  const command = (title: string, text: string): Row[] => [...wrap(title, width, "dim"), ...wrap(text, width, "bold")];
  if (room.opponent === "anyone") {
    const waited = minutesAndSeconds(Math.max(0, Math.floor((now - page.openedAt) / 1000)));
    const timer = isSeekingMatch(page) ? [[span(`${TIME_WAITED} `, "dim"), span(waited, "bold")]] : [];
    return [
      [...heading, ...timer],
      choices,
      command("A rival on this computer types:", sharing.rival + matchFlags(room)),
      ...(sharing.pageUrl ? [command("Others find the server at:", sharing.pageUrl)] : []),
    ];
  }
  return [
    heading,
    [codeRow(room.code)],
    command("They join with:", sharing.commandFor("join", room.code)),
    choices,
    command("Others watch with:", sharing.commandFor("watch", room.code)),
  ];
}

function choicesOf(page: RoomPage, width: number): Row[] {
  const [board = "", clock = "", ...side] = choicesSeenBy(page);
  return [`${board}. ${clock}`, ...side].flatMap((sentence) => wrap(`${sentence}.`, width));
}

/** Paragraphs with blank rows between them. A low window loses the last paragraph, and then the blank rows. */
function fitted(parts: Row[][], height: number): Row[] {
  const spaced = (some: Row[][]): Row[] => some.flatMap((part) => [[], ...part]).slice(1);
  const needed = parts.slice(0, 4);
  return [spaced(parts), spaced(needed)].find((rows) => rows.length <= height) ?? needed.flat();
}

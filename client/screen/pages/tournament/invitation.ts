// The invitation to a tournament, with those who have entered so far.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { roomLink } from "../../../game/links.js";
import { formatOf, titleOf } from "../../../text/tournament.js";
import type { State } from "../../state.js";
import { type Content, isNarrow } from "../../widgets/frame.js";
import { codeRow, invitationRows } from "../../widgets/invitation.js";
import {
  beside,
  centre,
  centreEach,
  clip,
  fit,
  fitBlock,
  type Row,
  span,
  widthOf,
  wrap,
} from "../../widgets/layout.js";
import { entrantCountOf, standingsTable } from "../../widgets/standings.js";
import { GUTTER, hasRoomForBoth } from "./layout.js";
import type { TournamentPage } from "./page.js";

const LIST_WIDTH = 28;
const WIDEST_INVITATION = 88;

/** The code, the link and the QR code. The entrants are a list beside them in a wide window, and else a paragraph. */
export function viewInvitation(
  state: State,
  page: TournamentPage,
  snapshot: TournamentSnapshot,
): Pick<Content, "body" | "footer" | "isForCopying"> {
  const { display, connection } = state;
  const hasList = snapshot.state === "open" && hasRoomForBoth(display);
  return {
    isForCopying: true,
    footer: { messageRows: 1, keyRows: isNarrow(display) ? 2 : 1 },
    body(width, height) {
      if (!hasList) return invitationOf(state, snapshot, width, height, display.height >= 20 ? 5 : 1);
      const left = Math.min(WIDEST_INVITATION, width - LIST_WIDTH - GUTTER);
      const invitation = invitationOf(state, snapshot, left, height, 0).map((row) => fit(row, left));
      const listHeight = Math.min(height - 1, Math.max(invitation.length, snapshot.standings.length + 1));
      const marks = { ownId: connection.playerId, selected: page.selected };
      const list = standingsTable(snapshot, marks, display, LIST_WIDTH, listHeight);
      return centre(beside(invitation, fitBlock(list, LIST_WIDTH, listHeight), GUTTER), width);
    },
  };
}

function invitationOf(
  state: State,
  snapshot: TournamentSnapshot,
  width: number,
  height: number,
  nameRows: number,
): Row[] {
  const { pageUrl, commandFor } = state.sharing;
  const { code } = snapshot;
  const command = commandFor("join", code);
  const isRoomy = state.display.height >= 20;
  const blank: Row[] = isRoomy ? [[]] : [];
  const heading = (columns: number): Row[] => [
    clip([span(titleOf(snapshot), "bold")], columns),
    ...(isRoomy ? wrap(formatOf(snapshot), columns, "dim") : []),
    ...blank,
    codeRow(code),
    ...(nameRows > 0 ? [...blank, ...entrantRows(state, snapshot, columns, nameRows)] : []),
  ];
  if (pageUrl)
    return invitationRows(state, { link: roomLink(pageUrl, code), command, heading, details: () => [] }, width, height);
  return centreEach([...heading(width), [], [span("Enter with:", "dim")], ...wrap(command, width, "bold")], width);
}

/** How many have entered, and as many of their names as fit in `most` rows. The viewer's own comes first. */
function entrantRows({ connection }: State, snapshot: TournamentSnapshot, width: number, most: number): Row[] {
  const isOwn = ({ id }: { id: string }): boolean => id === connection.playerId;
  const { standings } = snapshot;
  const rows: Row[] = [[span(`${entrantCountOf(snapshot)}${standings.length > 0 ? ":" : ""}`, "bold")]];
  for (const [index, entrant] of [...standings.filter(isOwn), ...standings.filter((each) => !isOwn(each))].entries()) {
    const text = `${entrant.name}${index < standings.length - 1 ? "," : ""}`;
    const name = isOwn(entrant) ? span(text, "good", "bold") : span(text);
    const last = rows.pop() ?? [];
    const longer = [...last, span(" "), name];
    if (widthOf(longer) <= width) rows.push(longer);
    else if (rows.length + 1 < most) rows.push(last, clip([name], width));
    else return [...rows, clip(longer, width)];
  }
  return rows;
}

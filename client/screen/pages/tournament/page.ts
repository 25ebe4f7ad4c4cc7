// The tournament's page, and what each key does there.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { mayEnter, pairingOf, standingOf } from "../../../game/tournament.js";
import type { PageMessage } from "../../messages.js";
import { openHome, request, resume, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import { shareKey } from "../../widgets/invitation.js";
import { pageSizeFor, selectionAfter } from "../../widgets/list.js";
import { requestReplay } from "../replay.js";
import { enter, ownGameIn, ownPart, tickArenaClock } from "./current.js";
import { openGames } from "./games.js";
import { boardsWanted, hasRoomForBoth, showsInvitation } from "./layout.js";

/** The invitation while a tournament is open, then its standings beside its games, and then its winners. */
export interface TournamentPage {
  readonly type: "tournament";
  /** An entrant's id. Nobody is selected at first, so that nothing is highlighted on a projector. */
  readonly selected?: string;
  /** Set once the user has chosen between the invitation and the standings. */
  readonly wantsInvitation?: boolean;
  /** The question that waits for `y` or `n`. */
  readonly question?:
    | { readonly action: "start" | "finish" }
    | { readonly action: "withdraw"; readonly player: string };
}

/** A key that the page offers, its label, and what it does. */
interface Action {
  readonly key: string;
  readonly label: string;
  run(): Next;
}

const MOVING_KEYS = ["up", "down", "pageup", "pagedown", "home", "end"];

/** Selects an entrant, answers a question, or runs one of the page's actions. */
export function updateTournament(state: State, page: TournamentPage, message: PageMessage): Next {
  if (!state.tournament) return { state };
  const { snapshot, boards } = state.tournament;
  if (message.type === "timer") return { state, effects: tickArenaClock(state) };
  if (message.type !== "key" && message.type !== "item") return { state };
  const key = message.type === "key" ? message.key : "";
  if (page.question) {
    const next = showPage(state, { ...page, question: undefined });
    return key === "y" ? request(next.state, { type: "inTournament", ...page.question }) : next;
  }
  if (message.type === "item" || MOVING_KEYS.includes(key)) return select(state, page, snapshot, message);
  const board = /^[1-9]$/.test(key) ? boards.slice(0, boardsWanted(state))[Number(key) - 1] : undefined;
  if (board) return request(state, { type: "watch", code: board.code });
  return (
    actionsOn(state, page, snapshot)
      .find((action) => action.key === key)
      ?.run() ?? { state }
  );
}

/** What can be done just now, the most needed first. */
export function actionsOn(state: State, page: TournamentPage, snapshot: TournamentSnapshot): Action[] {
  const { playerId } = state.connection;
  const selected = standingOf(snapshot, page.selected ?? "");
  const isOrganiser = snapshot.organiser === playerId;
  const isInviting = showsInvitation(page, snapshot);
  const change = (changes: Partial<TournamentPage>) => (): Next => showPage(state, { ...page, ...changes });
  const action = (key: string, label: string, run: () => Next): Action => ({ key, label, run });

  const ownGame = ownGameIn(state)?.room.game;
  const share = isInviting && shareKey(state.sharing);
  const watched = gameToWatch(state, snapshot, selected);
  const leaver = isOrganiser && selected ? selected : standingOf(snapshot, playerId);
  const games = (): Next => openGames(state, selected?.id);
  const start = (): Next => request(state, { type: "inTournament", action: "start" });
  const actions = [
    ownStep(state, snapshot),
    isOrganiser &&
      snapshot.state === "open" &&
      action("b", "begin", snapshot.standings.length < 2 ? change({ question: { action: "start" } }) : start),
    share && action(...share, () => request(state, { type: "share" })),
    ownGame?.turn === null && action("r", "replay", () => requestReplay(state, ownGame.id, { type: "tournament" })),
    snapshot.state === "running" &&
      action("w", "watch", () =>
        watched
          ? request(state, { type: "watch", code: watched })
          : { state: { ...state, notice: selected ? `${selected.name} is not playing.` : "No game is on just now." } },
      ),
    snapshot.played > 0 && action("g", selected ? "their games" : "games", games),
    mayEnter(snapshot) &&
      !(snapshot.state === "open" && hasRoomForBoth(state.display)) &&
      action("i", isInviting ? "entrants" : "invite", change({ wantsInvitation: !isInviting, selected: undefined })),
    isOrganiser &&
      snapshot.state === "running" &&
      mayEnter(snapshot) &&
      action("f", "finish", change({ question: { action: "finish" } })),
    snapshot.state !== "finished" &&
      leaver &&
      !leaver.withdrawn &&
      action("x", "withdraw", change({ question: { action: "withdraw", player: leaver.id } })),
    selected
      ? action("escape", "back", change({ selected: undefined }))
      : action("escape", "home", () => openHome(state)),
  ];
  return actions.flatMap((each) => each || []);
}

/** What takes the player towards their next game. */
function ownStep(state: State, snapshot: TournamentSnapshot): Action | undefined {
  const part = ownPart(state, snapshot);
  const room = pairingOf(snapshot, state.connection.playerId)?.room;
  if (part === "playing" && room) return { key: "enter", label: "your game", run: () => resume(state, room) };
  if (part === "resting") return { key: "enter", label: "ready", run: () => enter(state) };
  const isOpenToThem = part === "spectator" && mayEnter(snapshot);
  return isOpenToThem ? { key: "e", label: "take part", run: () => enter(state) } : undefined;
}

/** The selected entrant's room, or else the first that is drawn. The player's own is not for watching. */
function gameToWatch(state: State, snapshot: TournamentSnapshot, selected?: Standing): string | undefined {
  const own = pairingOf(snapshot, state.connection.playerId);
  const others = snapshot.playing.filter((pairing) => pairing !== own).map(({ room }) => room);
  if (selected && selected.id !== state.connection.playerId) return pairingOf(snapshot, selected.id)?.room;
  return state.tournament?.boards.find(({ code }) => others.includes(code))?.code ?? others[0];
}

/** The first arrow selects the first entrant. */
function select(state: State, page: TournamentPage, { standings }: TournamentSnapshot, message: PageMessage): Next {
  const current = standings.findIndex(({ id }) => id === page.selected);
  const index = selectionAfter(message, current, standings.length, pageSizeFor(state.display))?.index ?? current;
  const selected = standings[index]?.id;
  if (!selected) return { state };
  const wantsInvitation = hasRoomForBoth(state.display) ? page.wantsInvitation : false;
  return showPage(state, { ...page, selected, wantsInvitation });
}

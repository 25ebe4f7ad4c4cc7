// How the tournament's news changes the screen, whichever page is showing.

import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { mayEnter } from "../../../game/tournament.js";
import { tournamentCloseReasonOf } from "../../../text/tournament.js";
import { andThen, openHome, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import type { TournamentNews } from "../../tournament-effects.js";
import { openRoom } from "../room/page.js";
import { enter, isInTournament, showTournament, tickArenaClock } from "./current.js";

/** Follows a tournament that the client has begun to watch, and shows it unless one of its games is showing. */
export function openTournament(before: State, snapshot: TournamentSnapshot, isEntering: boolean): Next {
  const resumable = before.resumable.filter((code) => code !== snapshot.code);
  const state = { ...before, resumable, tournament: { snapshot, boards: [] } };
  const isInGame = state.page.type === "room" && isInTournament(state, state.page.room);
  const followed = andThen(isInGame ? { state } : showTournament(state), (each) => ({
    state: each,
    effects: [{ type: "followTournament", tournament: snapshot, takesPart: isEntering }],
  }));
  return isEntering && mayEnter(snapshot) ? andThen(followed, enter) : followed;
}

/** Keeps the tournament up to date, and takes the player to each of their games. */
export function receiveNews(state: State, news: TournamentNews): Next {
  const { tournament, page } = state;
  if (!tournament) return { state };
  switch (news.type) {
    case "snapshot": {
      const snapshot = news.tournament;
      const endsAt = snapshot.endsInMs === undefined ? undefined : state.now + snapshot.endsInMs;
      const next = { ...state, tournament: { ...tournament, snapshot, endsAt } };
      if (page.type !== "tournament") return { state: next };
      const hasMovedOn = snapshot.state !== tournament.snapshot.state;
      return showPage(next, hasMovedOn ? { type: "tournament" } : page, ...tickArenaClock(next));
    }
    case "boards":
      return { state: { ...state, tournament: { ...tournament, boards: news.rooms } } };
    case "paired":
      return andThen(openRoom({ ...state, notice: undefined, typedAhead: [] }, news.room, "player"), (seated) => ({
        state: seated,
        effects: [{ type: "terminal", action: "bell" }],
      }));
    case "closed": {
      const { code } = tournament.snapshot;
      const home = openHome(state);
      const resumable = home.state.resumable.filter((each) => each !== code);
      const notice = tournamentCloseReasonOf(news.reason, `Tournament ${code}`);
      return { ...home, state: { ...home.state, resumable, notice } };
    }
  }
}

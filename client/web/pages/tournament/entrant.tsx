// What an entrant, or somebody who might become one, can do.
import { MAX_ENTRANTS, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { mayEnter } from "../../../game/tournament.js";
import { NameField } from "../../parts/name-field.js";
import { Failure } from "../../shell/notice.js";
import { useAction } from "../../shell/requests.js";
import type { TournamentProps } from "./use-tournament.js";

/** Offers a place, or says why there is none. */
export function EntryForm({ connection, profile, view: { tournament } }: TournamentProps): JSX.Element {
  const action = useAction();
  const join = (event: Event): void => {
    event.preventDefault();
    action.run(() => connection.takeSeat((client) => client.tournaments.enter(tournament.code)));
  };
  if (!mayEnter(tournament) || isFull(tournament)) {
    return (
      <p class="dim">
        This tournament {mayEnter(tournament) ? "is full" : "takes no more entries"}. <a href="#/">Start a game</a>
      </p>
    );
  }
  return (
    <form class="entry" onSubmit={join}>
      <NameField profile={profile} />
      <button type="submit" class="primary">
        Join
      </button>
      <Failure>{action.failure}</Failure>
    </form>
  );
}

/** Makes an entrant ready for their next game. */
export function ReadyButton({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <button type="button" class="primary" onClick={onClick}>
      Next game
    </button>
  );
}

function isFull({ format, standings }: TournamentSnapshot): boolean {
  return standings.length >= MAX_ENTRANTS[format === "arena" ? format : "round-robin"];
}

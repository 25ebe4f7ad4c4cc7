import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ConfirmButton } from "../../parts/confirm-button.js";
import { Failure } from "../../shell/notice.js";
import { useAction } from "../../shell/requests.js";
import { EntrantSelect } from "./entrant-select.js";
import type { TournamentProps } from "./use-tournament.js";

/** Lets the organiser withdraw anybody, and an entrant themselves. It asks first. */
export function Withdrawal({ client, view: { tournament } }: TournamentProps): JSX.Element | null {
  const { code, organiser, standings, state, games } = tournament;
  const [chosen, setChosen] = useState("");
  const action = useAction();
  const isOrganiser = organiser === client.player.id;
  const entrants = standings.filter(({ withdrawn }) => !withdrawn);
  const entrant = entrants.find(({ id }) => id === (isOrganiser ? chosen : client.player.id));
  if (state === "finished" || (isOrganiser ? entrants.length === 0 : !entrant)) return null;
  const who = isOrganiser && entrant ? plainText(entrant.name) : "from the tournament";
  const cost = state === "open" ? "" : ` It is for good${games ? ", and unplayed games count as lost" : ""}.`;
  return (
    <div class="actions">
      {isOrganiser && (
        <EntrantSelect
          label="Entrant to withdraw"
          none="Choose an entrant"
          entrants={entrants}
          chosen={entrant?.id ?? ""}
          onChoose={setChosen}
        />
      )}
      <ConfirmButton
        key={entrant?.id}
        label="Withdraw"
        question={`Withdraw ${who}?${cost}`}
        onConfirm={entrant && (() => action.run(() => client.tournaments.withdraw(code, entrant.id)))}
      />
      <Failure>{action.failure}</Failure>
    </div>
  );
}

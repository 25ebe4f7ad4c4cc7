import type { RequestId } from "@tictactoe/shared/protocol";
import type { Tournament } from "../model/tournament/tournament.js";
import { tournamentView } from "../model/tournament/view.js";
import { messageText } from "../model/views.js";
import type { Encoded } from "./encoded.js";
import type { StoreTime } from "./store-time.js";

/** One version of a tournament, as it is sent. */
export class EncodedTournament implements Encoded<Tournament> {
  readonly type = "tournament";
  readonly #time: StoreTime;

  constructor(
    readonly value: Tournament,
    time: StoreTime,
  ) {
    this.#time = time;
  }

  toMessage(id?: RequestId): string {
    const fields = `"tournament":${tournamentView(this.value, this.#time.gameTime())}`;
    return messageText({ type: "tournament", fields }, id);
  }
}

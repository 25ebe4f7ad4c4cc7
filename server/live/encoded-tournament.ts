import type { RequestId } from "@tictactoe/shared/protocol";
import { messageText } from "../rooms/view.js";
import type { Tournament } from "../tournaments/tournament.js";
import { tournamentView } from "../tournaments/view.js";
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

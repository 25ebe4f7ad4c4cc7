import type { RequestId } from "@tictactoe/shared/protocol";
import type { RulesEngine } from "@tictactoe/shared/rules";

/** What rooms and tournaments have in common, which is all that the hub needs to know of them. */
export interface Versioned {
  readonly code: string;
  readonly version: number;
  readonly updatedAt: number;
  readonly engine: RulesEngine;
}

/** One version of a value, ready to be sent. */
export interface Encoded<Value extends Versioned = Versioned> {
  readonly type: "room" | "tournament";
  readonly value: Value;
  /** Its message: a reply if it has an id, else a push. */
  toMessage(id?: RequestId): string;
}

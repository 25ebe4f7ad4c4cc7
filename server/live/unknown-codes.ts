import { isTournamentCode } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import { Refusal } from "../support/refusal.js";

/** The refusal for a code that names no room. */
export function noSuchRoom(code: string): Refusal {
  if (!isTournamentCode(code)) {
    return new Refusal("room_not_found", `There is no room ${quote(code)}. Check the code: it has six characters.`);
  }
  const advice = 'Upgrade your client to enter or watch it. A program sends "tournament.enter" or "tournament.watch".';
  return new Refusal("room_not_found", `${code} is the code of a tournament, not of a room. ${advice}`);
}

/** The refusal for a code that names no tournament. */
export function noSuchTournament(code: string): Refusal {
  const message = `There is no tournament ${quote(code)}. Check the code: it is T and six more characters.`;
  return new Refusal("tournament_not_found", message);
}

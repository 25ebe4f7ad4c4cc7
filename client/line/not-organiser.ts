import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";

/** Why a player may not do what only the organiser can; `undefined` if they may. Each name is its own player. */
export function notOrganiser(
  { code, organiser }: TournamentSnapshot,
  { player }: Client,
  action: string,
): string | undefined {
  if (organiser === player.id) return undefined;
  return plainText(
    `Only the organiser of ${code} can ${action}, and you are ${player.name}. ` +
      "If you opened it from this computer's terminal, give --name with the name that you had then.",
  );
}

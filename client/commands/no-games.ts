import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import type { CommandContext } from "./context.js";

/** What is said of a player with no finished game. A roster's program of that name is another player, so it is looked up. */
export async function noGamesOf({ connector, links }: CommandContext, { player }: Client): Promise<string> {
  const name = plainText(player.name);
  const program = await connector.connectProgram(player.name);
  const code = (await program.history({ limit: 1 })).games[0]?.tournament;
  if (!code) return `${name} has no finished game here. Start one with: ${links.commandFor("play")}`;
  const list = links.commandFor("tournament", "results", code, "--games");
  return `${name} has played here only as a roster's program. Its latest tournament's games: ${list}`;
}

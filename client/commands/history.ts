import { countsInTotals, type GameRecord, MAX_PAGE_SIZE, type Totals } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import type { Command } from "commander";
import type { Client } from "../api/client.js";
import { STAR_NOTE, SUMMARY_HEADINGS, summaryOf, totalsOf } from "../text/history.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";

/** Adds `history`. */
export function addHistoryCommand(program: Command, environment: Environment): void {
  clientCommand(program, "history", "list your past games, and your totals", ["history", "history --limit 5 --json"])
    .option("--limit <n>", "how many games, from the newest", wholeNumber(1, 100_000), MAX_PAGE_SIZE)
    .option("--json", "print each game as a line of JSON")
    .action((options: CommonOptions & { limit: number }) =>
      runCommand(options, environment, async (context) => {
        const client = await context.connect();
        const { id, name } = client.player;
        const { games, totals } = await latestGames(client, options.limit);
        if (options.json) for (const game of games) context.output.json(game);
        else if (!games[0])
          context.output.say(
            `${plainText(name)} has no finished game here. Start one with: ${context.links.commandFor("play")}`,
          );
        else
          context.output.say(
            `The games of ${plainText(name)} (--name picks another player):`,
            ...table(games, id),
            `${totalsOf(totals)}.`,
            `Go through one with: ${context.links.commandFor("replay", games[0].id)}`,
          );
      }),
    );
}

async function latestGames(client: Client, limit: number): Promise<{ games: GameRecord[]; totals: Totals }> {
  const games: GameRecord[] = [];
  for (;;) {
    const page = await client.history({
      limit: Math.min(MAX_PAGE_SIZE, limit - games.length),
      before: games.at(-1)?.id,
    });
    games.push(...page.games);
    if (page.games.length < MAX_PAGE_SIZE || games.length >= limit) return { games, totals: page.totals };
  }
}

function table(games: GameRecord[], playerId: string): string[] {
  const boardWidth = games.some(({ rules }) => rules.variant) ? 10 : 7;
  const widths = [25, 18, 8, boardWidth, 0];
  const rows = games.map((game) => [plainText(game.id), ...summaryOf(game, playerId)]);
  const lines = [["Game", ...SUMMARY_HEADINGS], ...rows].map((row) =>
    row.map((text, i) => text.padEnd(widths[i] ?? 0)).join(""),
  );
  return ["", ...lines, ...(games.every(countsInTotals) ? [] : [STAR_NOTE]), ""];
}

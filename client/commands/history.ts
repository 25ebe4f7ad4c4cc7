import type { GameRecord, Totals } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import type { Command } from "commander";
import type { Client } from "../api/client.js";
import { STAR_NOTE, SUMMARY_HEADINGS, summaryOf, totalsOf } from "../follow/past-games.js";
import { printJson } from "../line/json-line.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";
import { visit } from "./visit.js";

const PAGE = 100;

/** Adds `history`. */
export function addHistoryCommand(program: Command, environment: Environment): void {
  clientCommand(program, "history", "list your past games, and your totals", ["history", "history --limit 5 --json"])
    .option("--limit <n>", "how many games, from the newest", wholeNumber(1, 100_000), PAGE)
    .option("--json", "print each game as a line of JSON")
    .action((options: CommonOptions & { limit: number }) =>
      visit(options, environment, async (here) => {
        const client = await here.connect();
        const { id, name } = client.player;
        here.output.say(here.describeServer(client));
        const { games, totals } = await latestGames(client, options.limit);
        if (options.json) games.forEach(printJson);
        else if (!games[0])
          here.output.say(`${plainText(name)} has no finished game here. Start one with: ${here.commandFor("play")}`);
        else
          here.output.say(
            `The games of ${plainText(name)} (--name picks another player):`,
            ...table(games, id),
            `${totalsOf(totals)}.`,
            `Go through one with: ${here.commandFor("replay", games[0].id)}`,
          );
      }),
    );
}

async function latestGames(client: Client, most: number): Promise<{ games: GameRecord[]; totals: Totals }> {
  const games: GameRecord[] = [];
  for (;;) {
    const page = await client.history({ limit: Math.min(PAGE, most - games.length), before: games.at(-1)?.id });
    games.push(...page.games);
    if (page.games.length < PAGE || games.length >= most) return { games, totals: page.totals };
  }
}

function table(games: GameRecord[], playerId: string): string[] {
  const widths = [25, 18, 8, 7, 0];
  const rows = games.map((game) => [plainText(game.id), ...summaryOf(game, playerId)]);
  const lines = [["Game", ...SUMMARY_HEADINGS], ...rows].map((row) =>
    row.map((text, i) => text.padEnd(widths[i] ?? 0)).join(""),
  );
  return ["", ...lines, ...(rows.some((row) => row[2]?.endsWith("*")) ? [STAR_NOTE] : []), ""];
}

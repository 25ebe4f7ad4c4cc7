import { wholeNumber } from "@tictactoe/shared/options";
import { countsInTotals, type GameRecord, MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import type { Client } from "../api/client.js";
import type { Colourise } from "../terminal/output.js";
import { recordTable, recordTitle, SUMMARY_HEADINGS, starNote, summaryOf, totalsOf } from "../text/history.js";
import { ownResult } from "../view-models/game.js";
import { GAMES_TO_LOAD, latestGames, recordOf } from "../view-models/history.js";
import { type CommandContext, runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand } from "./options.js";

const RESULT_COLOURS = { won: "green", lost: "red", drawn: "yellow" } as const;

/** Adds `history`. */
export function addHistoryCommand(program: Command, environment: Environment): void {
  clientCommand(program, "history", "list your past games, and your record", ["history", "history --limit 5 --json"])
    .option("--limit <n>", "how many games, from the newest", wholeNumber(1, 100_000), MAX_PAGE_SIZE)
    .option("--json", "print each game as a line of JSON")
    .action((options: CommonOptions & { limit: number }) =>
      runCommand({ ...options, givesUp: true }, environment, async (context) => {
        const { limit, json } = options;
        const { output, links } = context;
        const client = await context.connect();
        const { id, name } = client.player;
        const { games, totals } = await latestGames(client, json ? limit : Math.max(limit, GAMES_TO_LOAD));
        if (json) for (const game of games) output.json(game);
        else if (!games[0]) output.say(await noGamesOf(context, client));
        else
          output.say(
            `The games of ${plainText(name)} (--name picks another player):`,
            ...table(games.slice(0, limit), id, output.colourise),
            `${totalsOf(totals)}.`,
            ...record(games, id),
            `Go through one with: ${links.commandFor("replay", games[0].id)}`,
            ...(games[1] ? [`A number counts from the latest: ${links.commandFor("replay", "2")}`] : []),
          );
      }),
    );
}

function table(games: readonly GameRecord[], playerId: string, colourise: Colourise): string[] {
  const boardWidth = Math.max(7, ...games.map(({ rules }) => variantOf(rules).title.length + 2));
  const widths = [25, 18, 8, boardWidth, 0];
  const pad = (row: readonly string[]): string[] => row.map((text, i) => text.padEnd(widths[i] ?? 0));
  const lines = games.map((game) => {
    const result = ownResult(game, playerId);
    const cells = pad([plainText(game.id), ...summaryOf(game, playerId)]);
    return cells.map((text, i) => (result && i === 2 ? colourise(RESULT_COLOURS[result], text) : text)).join("");
  });
  return [
    "",
    pad(["Game", ...SUMMARY_HEADINGS]).join(""),
    ...lines,
    ...(games.every(countsInTotals) ? [] : [starNote("the totals")]),
    "",
  ];
}

function record(games: readonly GameRecord[], playerId: string): string[] {
  const rows = recordOf(games, playerId);
  return rows.length > 0 ? ["", `${recordTitle(games)}:`, ...recordTable(rows).map((line) => `  ${line}`), ""] : [];
}

/** What is said of a player with no finished game. A roster's program of that name is another player, so it is looked up. */
export async function noGamesOf({ connector, links }: CommandContext, { player }: Client): Promise<string> {
  const name = plainText(player.name);
  const program = await connector.connectProgram(player.name);
  const code = (await program.history({ limit: 1 })).games[0]?.tournament;
  if (!code) return `${name} has no finished game here. Start one with: ${links.commandFor("play")}`;
  const list = links.commandFor("tournament", "results", code, "--games");
  return `${name} has played here only as a roster's program. Its latest tournament's games: ${list}`;
}

import { wholeNumber } from "@tictactoe/shared/options";
import { countsInTotals, type GameRecord, MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import { type Command, Option } from "commander";
import type { Client } from "../api/client.js";
import { readSavedGame } from "../bot/saved-games.js";
import { playInLines } from "../line/line-game.js";
import { practiseInLines, replayInLines } from "../line/line-replay.js";
import type { Colourise } from "../terminal/output.js";
import { replayLinkOf } from "../terminal/share.js";
import { recordTable, recordTitle, SUMMARY_HEADINGS, starNote, summaryOf, totalsOf } from "../text/history.js";
import { ownResult } from "../view-models/game.js";
import { GAMES_TO_LOAD, latestGames, recordOf } from "../view-models/history.js";
import { playOn, type Review, turningPoint } from "../view-models/review.js";
import { type CommandContext, runCommand, runConnected } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, readTarget } from "./options.js";
import { playSeat } from "./take-seat.js";

const RESULT_COLOURS = { won: "green", lost: "red", drawn: "yellow" } as const;

/** An id has no slash, and no dot before a letter. */
const IS_FILE = /[/\\]|\.\p{L}/u;

/** Adds the commands that go over a player's finished games. */
export function addPastGameCommands(program: Command, environment: Environment): void {
  clientCommand(program, "history", "list your past games, and your record", ["history", "history --limit 5 --json"])
    .option("--limit <n>", "how many games, from the newest", wholeNumber(1, 100_000), MAX_PAGE_SIZE)
    .option("--json", "print each game as a line of JSON")
    .action((options: CommonOptions & { limit: number }) =>
      runConnected({ ...options, givesUp: true }, environment, (context, client) =>
        printHistory(context, client, options.limit),
      ),
    );

  const from = new Option("--from <move>", "play on, from just before this move").argParser(wholeNumber(1, 999));
  clientCommand(program, "replay [game]", "step through your latest game with its review; 2 is the one before", [
    "replay",
    "replay 2",
    "replay --from 4",
    "replay games/game-7-01a.A-vs-B.json",
  ])
    .addOption(from.conflicts("json"))
    .option("--json", "print the review as a line of JSON")
    .action(async (target: string | undefined, options: CommonOptions & { from?: number }, command: Command) => {
      const id = readTarget(command, "game", target);
      const { stdin, stdout } = environment.system;
      const givesUp = !options.from && (options.json || !stdin.isTTY || !stdout.isTTY);
      const file = id && IS_FILE.test(id) ? id : undefined;
      // A file's review holds up this process, so it comes before the process may be anybody's server.
      const saved = file && (await reviewFile(file, environment));
      return runCommand({ ...options, givesUp }, environment, async (context) => {
        const client = await context.connect();
        return replay(context, client, saved || (await findReview(context, client, id)), { file, from: options.from });
      });
    });

  clientCommand(program, "practice", "try again the positions that you got wrong in your games", ["practice"])
    .alias("practise")
    .action((options: CommonOptions) => runCommand(options, environment, practise));
}

async function printHistory(context: CommandContext, client: Client, limit: number): Promise<void> {
  const { output, links, options } = context;
  const { id, name } = client.player;
  const { games, totals } = await latestGames(client, options.json ? limit : Math.max(limit, GAMES_TO_LOAD));
  if (options.json) {
    for (const game of games) output.json(game);
    return;
  }
  if (!games[0]) return output.say(noGamesOf(context, client));
  const rows = recordOf(games, id);
  output.say(
    `The games of ${plainText(name)} (--name picks another player):`,
    ...table(games.slice(0, limit), id, output.colourise),
    `${totalsOf(totals)}.`,
    ...(rows.length > 0 ? ["", `${recordTitle(games)}:`, ...recordTable(rows).map((line) => `  ${line}`), ""] : []),
    `Go through one with: ${links.commandFor("replay", games[0].id)}`,
    ...(games[1] ? [`A number counts from the latest: ${links.commandFor("replay", "2")}`] : []),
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
  const note = games.every(countsInTotals) ? [] : [starNote("the totals")];
  return ["", pad(["Game", ...SUMMARY_HEADINGS]).join(""), ...lines, ...note, ""];
}

function noGamesOf({ links }: CommandContext, { player }: Client): string {
  return `${plainText(player.name)} has no finished game here. Start one with: ${links.commandFor("play")}`;
}

async function replay(
  context: CommandContext,
  client: Client,
  review: Review,
  { file, from }: { file?: string; from?: number },
): Promise<void> {
  const { output, options } = context;
  if (from) {
    const { length } = review.game.moves;
    if (from > length) throw new Error(`That game has ${length} moves, so --from cannot be ${from}.`);
    return playSeat(context, { client, room: await client.create(playOn(review, from - 1, client.player.id)) });
  }
  if (options.json) return output.json({ ...review, id: undefined });
  if (context.wantsScreen)
    return context.runScreen(client, { type: "review", review, origin: { type: file ? "file" : "home" } });

  const next = await replayInLines(review, client.player.id, output, context.isInteractive ? context.input : undefined);
  if (next) return playInLines(context, { client, room: await client.create(next) });
  const { pageUrl } = context.links.forGuests(client);
  if (pageUrl && !file) output.say(replayLinkOf(pageUrl, review.game.id));
  const number = turningPoint(review);
  const command = context.links.commandFor("replay", file ?? review.game.id, "--from", String(number));
  if (number) output.say(`Play on from there with: ${command}`);
}

async function reviewFile(file: string, environment: Environment): Promise<Review> {
  const { record, game } = await readSavedGame(file);
  const computer = await environment.loadComputer();
  return { type: "review", game: record, ...computer.review(game, record.state) };
}

/** Reviews the game with an id, or the one that a number counts back to: 1 is the latest. */
async function findReview(context: CommandContext, client: Client, given = "1"): Promise<Review> {
  const digits = /^#?([+-]?\d+)$/.exec(given.trim())?.[1];
  if (digits === undefined) return client.review(given.trim());
  const number = Number(digits);
  const { games } = await latestGames(client, number > 0 ? number : Infinity);
  const id = games[number - 1]?.id;
  if (id !== undefined) return client.review(id);
  if (games.length === 0) throw new Error(noGamesOf(context, client));
  throw new Error(
    `There is no game ${digits}. The games of ${client.player.name} go from 1 (the latest) to ${games.length}.`,
  );
}

async function practise(context: CommandContext): Promise<void> {
  const client = await context.connect();
  if (!context.wantsScreen) return practiseInLines(client, context.output, context.input);
  return context.runScreen(client, { type: "practice" });
}

import { wholeNumber } from "@tictactoe/shared/options";
import { type Command, Option } from "commander";
import type { Client } from "../api/client.js";
import { readSavedGame } from "../bot/saved-games.js";
import { replayInLines } from "../line/line-replay.js";
import { playInLines } from "../line/play-in-lines.js";
import { replayLinkOf } from "../terminal/share-links.js";
import { latestGames } from "../view-models/history.js";
import { playOn, type Review, turningPoint } from "../view-models/review.js";
import { type CommandContext, runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { noGamesOf } from "./history.js";
import { type CommonOptions, clientCommand, readTarget } from "./options.js";
import { takeSeatAndPlay } from "./take-seat.js";

/** An id has no slash, and no dot before a letter. */
const IS_FILE = /[/\\]|\.\p{L}/u;

/** Adds `replay`. */
export function addReplayCommand(program: Command, environment: Environment): void {
  const from = new Option("--from <move>", "play on, from just before this move").argParser(wholeNumber(1, 999));
  clientCommand(program, "replay [game]", "step through your latest game with its review; 2 is the one before", [
    "replay",
    "replay 2",
    "replay --from 4",
    "replay games/game-7-01a.A-vs-B.json",
  ])
    .addOption(from.conflicts("json"))
    .option("--json", "print the review as a line of JSON")
    .action((target: string | undefined, options: CommonOptions & { from?: number }, command: Command) => {
      const id = readTarget(command, "game", target);
      const { from } = options;
      const { stdin, stdout } = environment.system;
      const givesUp = options.json || !stdin.isTTY || !stdout.isTTY;
      if (!from) return runCommand({ ...options, givesUp }, environment, (context) => replay(context, environment, id));
      return takeSeatAndPlay(options, environment, async (client, context) => {
        const review = await findReview(context, environment, client, id);
        const { length } = review.game.moves;
        if (from > length) throw new Error(`That game has ${length} moves, so --from cannot be ${from}.`);
        return { client, room: await client.create(playOn(review, from - 1, client.player.id)) };
      });
    });
}

async function replay(context: CommandContext, environment: Environment, id: string | undefined): Promise<void> {
  const client = await context.connect();
  const review = await findReview(context, environment, client, id);
  if (context.options.json) return context.output.json({ ...review, id: undefined });
  const file = id && IS_FILE.test(id) ? id : undefined;
  if (context.wantsScreen)
    return context.runScreen(client, { type: "review", review, origin: { type: file ? "file" : "home" } });

  const next = await replayInLines(
    review,
    client.player.id,
    context.output,
    context.isInteractive ? context.input : undefined,
  );
  if (next) return playInLines(context, { client, room: await client.create(next) });
  const { pageUrl } = context.links.forGuests(client);
  if (pageUrl && !file) context.output.say(replayLinkOf(pageUrl, review.game.id));
  const number = turningPoint(review);
  if (number)
    context.output.say(
      `Play on from there with: ${context.links.commandFor("replay", file ?? review.game.id, "--from", String(number))}`,
    );
}

/** Reviews the game in a file, or with an id, or the one that a number counts back to: 1 is the latest. */
async function findReview(
  context: CommandContext,
  environment: Environment,
  client: Client,
  given = "1",
): Promise<Review> {
  if (IS_FILE.test(given)) {
    const { record, game } = await readSavedGame(given);
    const computer = await environment.loadComputer();
    return {
      type: "review",
      game: record,
      ...(await computer.review(game, record.state).finally(() => computer.close())),
    };
  }
  const digits = /^#?([+-]?\d+)$/.exec(given.trim())?.[1];
  if (digits === undefined) return client.review(given.trim());
  const number = Number(digits);
  const { games } = await latestGames(client, number > 0 ? number : Infinity);
  const id = games[number - 1]?.id;
  if (id !== undefined) return client.review(id);
  const { name } = client.player;
  if (games.length === 0) throw new Error(await noGamesOf(context, client));
  const choice =
    games.length === 1
      ? "1 finished game here, which is number 1"
      : `${games.length} finished games here: choose from 1 (the latest) to ${games.length}`;
  throw new Error(`There is no game ${digits}. ${name} has ${choice}.`);
}

import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, Option } from "commander";
import type { Client } from "../api/client.js";
import { playOn, type Review, turningPoint } from "../follow/past-games.js";
import { Input } from "../line/input.js";
import { printJson } from "../line/json-line.js";
import { replayInLines } from "../line/line-replay.js";
import { playInLines } from "../line/play-in-lines.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, wantsScreen } from "./options.js";
import { sitDown } from "./sit-down.js";
import { type Visit, visit } from "./visit.js";

/** Adds `replay`. */
export function addReplayCommand(program: Command, environment: Environment): void {
  const from = new Option("--from <move>", "play on, from just before this move").argParser(wholeNumber(1, 999));
  clientCommand(program, "replay [game]", "step through a game with its review; your latest, unless given", [
    "replay",
    "replay --from 4",
  ])
    .addOption(from.conflicts("json"))
    .option("--json", "print the review as a line of JSON")
    .action((id: string | undefined, options: CommonOptions & { from?: number }) => {
      const { from } = options;
      if (!from) return visit(options, environment, (here, stopped) => replay(here, id, stopped));
      return sitDown(options, environment, async (client, here) => {
        const review = await findReview(here, client, id);
        const { length } = review.game.moves;
        if (from > length) throw new Error(`That game has ${length} moves, so --from cannot be ${from}.`);
        return { client, room: await client.create(playOn(review, from - 1, client.player.id)) };
      });
    });
}

async function replay(here: Visit, id: string | undefined, stopped: Promise<void>): Promise<void> {
  const client = await here.connect();
  here.output.say(here.describeServer(client));
  const review = await findReview(here, client, id);
  if (here.options.json) return printJson({ ...review, id: undefined });
  if (wantsScreen(here.options)) return here.runScreen(client, { type: "reviewed", review }, stopped);

  const input = process.stdin.isTTY && process.stdout.isTTY ? Input.standard() : undefined;
  const keep = await replayInLines(review, here.output, input);
  if (keep !== undefined) {
    const room = await client.create(playOn(review, keep, client.player.id));
    return playInLines(here, here.output, { client, room }, stopped, input);
  }
  const number = turningPoint(review);
  if (number)
    here.output.say(`Play on from there with: ${here.commandFor("replay", review.game.id, "--from", String(number))}`);
}

async function findReview(here: Visit, client: Client, given?: string): Promise<Review> {
  const id = given?.trim() ?? (await client.history({ limit: 1 })).games[0]?.id;
  if (id !== undefined) return client.review(id);
  throw new Error(`${client.player.name} has no finished game here. Start one with: ${here.commandFor("play")}`);
}

import { expect, test } from "vitest";
import { lineBot } from "../support/bots.js";
import { connect } from "../support/client.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";

/** Reports the time that it is told, and plays along the top row. */
const PROGRAM = `const { timeLeftMs } = JSON.parse(line);
  state.turns = (state.turns ?? 0) + 1;
  console.error("told " + state.turns + " " + timeLeftMs);
  console.log("abc"[state.turns - 1] + "1")`;

test("a program under --clock is told the time that it has left, with the increment", async () => {
  const { url } = await serve();
  const options = ["--server", url, "--friend", "--clock", "1+30", "--games", "1"];
  const bot = tictactoe(["bot", ...options, "--", ...lineBot(PROGRAM)], { TICTACTOE_HOME: scratch() });
  const [, code] = await bot.prints(/join (\w{6})/);
  const ada = await connect(url);
  await ada.join(code);
  const [, first] = await bot.prints(/told 1 (\d+)/);
  await expect.poll(() => ada.room(code).game.moves.length).toBe(1);
  await ada.move(ada.room(code), { row: 2, col: 2 });
  const [, second] = await bot.prints(/told 2 (\d+)/);
  expect([first, second].map((ms) => Math.ceil(ms / 15_000) * 15)).toEqual([60, 90]);
});

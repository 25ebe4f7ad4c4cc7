import { expect, test } from "vitest";
import { gamesIn, lineBot } from "../support/bots.js";
import { connect } from "../support/client.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";

/** Plays the last valid move, with a comment. */
const CODINGAME = `if (!line.includes(" ")) state.left = Number(line);
  else if (state.left && --state.left === 0) console.log(line, "good luck")`;

/** Plays down column 1, chatters, and answers `RESTART` as told. */
const gomocup = (onRestart) => `const [word] = line.split(" ");
  if (word === "START" || word === "RESTART") state.y = 0;
  if (word === "START") console.log("MESSAGE hello\\r\\nOK");
  if (word === "RESTART") console.log("${onRestart}");
  if (word === "BOARD") state.y = 1;
  if (["BEGIN", "TURN", "DONE"].includes(word)) console.log("debug thinking\\r\\n1," + state.y++ + "\\r\\nMESSAGE done")`;

/** Starts a bot as O against Ada, who has played `first`. Its program reports each line that it reads. */
async function againstAda(protocol, code, rules, first) {
  const { url } = await serve();
  const [ada, env] = [await connect(url, { name: "Ada" }), { TICTACTOE_HOME: scratch() }];
  const { code: room } = await ada.create({ opponent: "friend", symbol: "X", rules });
  const program = lineBot(`console.error("<" + line); ${code}`);
  const options = ["--server", url, "--join", room, "--protocol", protocol, "--move-seconds", "60", "--games", "2"];
  const startBot = () => tictactoe(["bot", "--json", ...options, "--", ...program], env);
  const afterPlies = async (plies) => {
    await expect.poll(() => ada.room(room).game?.moves.length).toBe(plies);
    return ada.room(room);
  };
  const bot = startBot();
  await ada.move(await afterPlies(0), first);
  return { ada, bot, startBot, afterPlies };
}

/** Without `END`, since on a slow computer the program may be killed before it has reported that. */
const linesRead = ({ stderr }) =>
  [...stderr.matchAll(/^<(?!END)(.*)/gm)].map(([, line]) => line.replace(/turn \d+/, "turn N"));

test("a codingame program reads the last move and the valid ones, in a process for each game", async () => {
  const code = `if (!state.hasRun) console.error("<new"); state.hasRun = true; ${CODINGAME}`;
  const { ada, bot, afterPlies } = await againstAda("codingame", code, { rows: 3, cols: 4 }, { row: 0, col: 1 });
  const room = await afterPlies(2);
  expect(room.game.moves[1]).toEqual([2, 3]);
  await ada.rematch(await ada.resign(room));
  await ada.resign(await afterPlies(1));
  const cells = [0, 1, 2].flatMap((row) => [0, 1, 2, 3].map((col) => `${row} ${col}`));
  const ended = await bot.exited;
  expect([ended.status, linesRead(ended)]).toEqual([
    0,
    ["0 1", "new", "11", ...cells.filter((cell) => cell !== "0 1"), "-1 -1", "new", "12", ...cells],
  ]);
});

test("a codingame program that returns in mid-game says that it is not up to date, and plays on", async () => {
  const { ada, bot, startBot, afterPlies } = await againstAda("codingame", CODINGAME, {}, { row: 0, col: 0 });
  const room = await afterPlies(2);
  expect((await bot.stop()).stderr).not.toContain("up to date");
  await ada.move(room, { row: 0, col: 1 });
  await startBot().prints(/cannot bring a program up to date/);
  expect((await afterPlies(4)).game.moves[3]).toEqual([2, 1]);
});

const NEW_GAME = ["INFO rule 0", "INFO timeout_match 0"];
const TIME = ["INFO timeout_turn N", "INFO time_left 2147483647"];

test.each([
  ["OK", []],
  ["UNKNOWN what?", ["START 15"]],
])("a gomocup engine that answers RESTART with %s plays two games, column first", async (answer, afterRestart) => {
  const rules = { rows: 15, cols: 15 };
  const { ada, bot, afterPlies } = await againstAda("gomocup", gomocup(answer), rules, { row: 7, col: 9 });
  await ada.move(await afterPlies(2), { row: 8, col: 9 });
  await ada.rematch(await ada.resign(await afterPlies(4)));
  await ada.resign(await afterPlies(1));
  const ended = await bot.exited;
  expect([ended.status, gamesIn(ended.stdout).map(({ moves }) => moves.join(" "))]).toEqual([
    0,
    ["7,9 0,1 8,9 1,1", "0,1"],
  ]);
  expect(linesRead(ended)).toEqual([
    ...["START 15", ...NEW_GAME, ...TIME, "TURN 9,7", ...TIME, "TURN 9,8"],
    ...["RESTART", ...afterRestart, ...NEW_GAME, ...TIME, "BEGIN"],
  ]);
});

test("a gomocup engine that returns in mid-game is sent the board", async () => {
  const rules = { rows: 15, cols: 15 };
  const { ada, bot, startBot, afterPlies } = await againstAda("gomocup", gomocup("OK"), rules, { row: 7, col: 9 });
  const room = await afterPlies(2);
  await bot.stop();
  await ada.move(room, { row: 8, col: 9 });
  const again = startBot();
  await afterPlies(4);
  expect(linesRead(await again.stop()).slice(5)).toEqual(["BOARD", "9,7,2", "1,0,1", "9,8,2", "DONE"]);
});

test.each([
  [["--protocol", "gomocup"], /square board with 5 in a row.*3x3/],
  [["--protocol", "gomocup", "--board", "15x14"], /square board/],
  [["--protocol", "gomocup", "--board", "ultimate"], /Ultimate/],
  [["--protocol", "codingame", "--local"], /plays one side/],
  [["--join", "TK7QX2M", "--games", "2"], /Leave out --games/],
])("%j is refused before anything starts", async (options, why) => {
  const refused = await tictactoe(["bot", ...options, "--", "no-such-program"]).exited;
  expect(refused).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(why) });
});

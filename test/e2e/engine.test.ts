// The computer with no server: as a program, and as the client's commands load it.
import { RulesEngine, replay } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { loadComputer } from "../../server/commands/index.js";
import { COMMAND, tictactoe } from "../support/command.js";

const THREE = { rows: 3, cols: 3, inARow: 3 };

async function answers(options, ...lines) {
  const { stdout, stderr, status } = await tictactoe(["engine", ...options.split(" ")]).finish(lines.join("\r\n"));
  return { lines: stdout.split("\n").slice(0, -1), stderr, status };
}

test.each([
  ["json", "--board ultimate --tiebreak boards", "--move-ms 5"],
  ["codingame", "--board ultimate --as o", "--move-ms 5"],
  ["codingame", "--board 3", "--board 3 --level hard"],
  ["gomocup", "--board 9", "--move-ms 5"],
])("in %s it plays whole games as a bot, with %s", async (protocol, game, own) => {
  const program = [process.execPath, COMMAND, "engine", "--protocol", protocol, ...own.split(" ")];
  const bot = ["bot", "--level", "easy", "--games", "2", "--json", "--protocol", protocol, ...game.split(" ")];
  const { status, stdout } = await tictactoe([...bot, "--", ...program]).exited;
  expect([status, stdout.match(/"reason":"(line|full|boards)"/g).length]).toEqual([0, 2]);
});

test("in json it keeps within the time that it is told of, and names what is wrong with a turn", async () => {
  const empty = { board: Array(15).fill(".".repeat(15)), moves: [], symbol: "X", rules: { rows: 15 }, timeLeftMs: 30 };
  const win = { board: ["XX.", "OO.", "X.."], moves: [], symbol: "O", rules: THREE };
  const turns = [empty, win, { ...win, symbol: "Z" }].map((turn) => JSON.stringify(turn));
  expect(await answers("--move-ms 3600000", ...turns)).toEqual({
    lines: [expect.stringMatching(/^{"row":\d+,"col":\d+}$/), '{"row":1,"col":2}'],
    stderr: expect.stringMatching(/^tictactoe: .* needs a valid "symbol"\.\n$/),
    status: 1,
  });
});

test("in gomocup it answers every command but INFO once, column first, and outlives a bad one", async () => {
  const four = ["BOARD", "4,1,1", "0,1,2", "2,1,1", "1,1,1", "3,1,1", "DONE"];
  const error = expect.stringMatching(/^ERROR ./);
  const steps = [
    [["BEGIN"], error],
    [["ABOUT"], expect.stringMatching(/^name="[^"]+", version="[^"]+"$/)],
    [["START 99"], error],
    [["INFO timeout_turn 0", "", "RECTSTART 12,6"], "OK"],
    [["INFO folder a b", ...four], "5,1"],
    [["TURN 5,1"], error],
    [["TURN 12,5"], error],
    [["TAKEBACK 5,1"], "OK"],
    [["TURN 11,5"], "5,1"],
    [["BOARD", "1,1,3", "2,2,1", "DONE"], error],
    [["SWAP2BOARD"], expect.stringMatching(/^UNKNOWN /)],
    [["RESTART"], "OK"],
    [["TURN 5,1"], expect.stringMatching(/^\d+,\d$/)],
    [["RESTART", "INFO rule 4"], "OK"],
    [["BEGIN", "END", "ABOUT"], error],
  ];
  const { lines, status } = await answers("--protocol gomocup --move-ms 3600000", ...steps.flatMap(([sent]) => sent));
  expect([lines, status]).toEqual([steps.map(([, answer]) => answer), 0]);
});

test.each([
  ["--protocol codingame", ["-1 -1", "1", "0 0"], 1, "Give the game's --board"],
  ["--board 15", [], 2, "go with --protocol codingame"],
  ["--protocol codingame --board 15 --tiebreak boards", [], 2, "--tiebreak goes with --board ultimate"],
  ["--protocol gomocup --level classic", [], 2, "3x3 only"],
])("%s, given %j, is refused", async (options, input, status, cause) => {
  expect(await answers(options, ...input)).toEqual({ lines: [], status, stderr: expect.stringContaining(cause) });
});

test("a loaded computer gives an opening, and reviews it", async () => {
  const computer = await loadComputer();
  const engine = new RulesEngine({ variant: "ultimate" });
  const { verdicts } = computer.review(replay(engine, computer.openings(engine, 1).next().value));
  expect(verdicts).toHaveLength(4);
});

/** The command of a program that runs some code for each `line` that it reads. `state` lasts as long as it runs. */
export function lineBot(code) {
  const source = `const state = {}; require("readline").createInterface(process.stdin).on("line", (line) => { ${code} })`;
  return [process.execPath, "-e", source];
}

/** The same for the JSON protocol, with `turn`, and the first free cell as the index `at` and the move `free`. */
export function jsonBot(code) {
  return lineBot(`const turn = JSON.parse(line), at = turn.board.join("").indexOf("."), { cols } = turn.rules;
    const free = { row: Math.floor(at / cols), col: at % cols }; ${code}`);
}

/** Code for `jsonBot` that plays a legal move. */
export const PLAY_FIRST_FREE = "console.log(JSON.stringify(free))";

/** The games that `bot --json` printed. */
export function gamesIn(stdout) {
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

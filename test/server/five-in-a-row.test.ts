import { Game, RulesEngine } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { MoveLists } from "../../server/computer/five/moves.js";
import { Threat } from "../../server/computer/five/patterns.js";
import { Position } from "../../server/computer/five/position.js";
import { Search } from "../../server/computer/five/search.js";
import { PROVED, ThreatSearch } from "../../server/computer/five/threats.js";
import { seeded } from "../support/cells.js";

const BIG = { rows: 15, cols: 15 };
const freeCells = (position) => [...Array(position.cells).keys()].filter((cell) => position.isFree(cell));
const stateOf = (position) => [
  [position.lead, position.key, position.check],
  freeCells(position).map((cell) => [position.codeAt(cell, 0), position.codeAt(cell, 1)]),
  [0, 1].flatMap((side) => Object.values(Threat).map((threat) => position.count(side, threat))),
];

test.each([
  { rows: 4, cols: 4, inARow: 3 },
  { rows: 3, cols: 9, inARow: 4 },
  { rows: 9, cols: 9, inARow: 5 },
  { rows: 20, cols: 7, inARow: 7 },
  { rows: 3, cols: 20, inARow: 20 },
])("on %j a position agrees with the rules, and is the same however it was reached", (rules) => {
  const [engine, random] = [new RulesEngine(rules), seeded(7333)];
  const position = new Position(rules, rules.inARow);
  for (let game = Game.start(undefined, undefined, engine); game.turn; ) {
    const free = freeCells(position);
    for (const [side, symbol] of ["X", "O"].entries()) {
      const wins = free.filter((cell) => engine.lineThrough(game.board, position.moveAt(cell), symbol));
      expect(free.filter((cell) => position.threatAt(cell, side) === Threat.FIVE)).toEqual(wins);
    }
    position.play(free[Math.floor(random() * free.length)]);
    position.takeBack();
    expect(stateOf(position)).toEqual(stateOf(Position.of(game.board, rules.inARow, game.turn)));
    const cell = free[Math.floor(random() * free.length)];
    position.play(cell);
    game = game.play(position.moveAt(cell));
  }
});

/** Weak self-play from two random stones, up to the first position that is proved won for the side to move. */
function firstWin(random) {
  const position = new Position(BIG, 5);
  const search = new Search(position, 16);
  position.play(112);
  position.play(position.cellOf({ row: 4 + Math.floor(random() * 3), col: 4 + Math.floor(random() * 7) }));
  while (position.stones < 60) {
    const found = position.turn === 0 ? search.run({ nodes: 5000 }) : new Search(position, 4).run({ nodes: 10 });
    if (found.outcome === "win") return { position, found };
    position.play(found.cell);
  }
  throw new Error("Nobody won.");
}

test("a win that a pruned search calls proved holds against every reply, however far from the play", () => {
  const random = seeded(1);
  for (let games = 0; games < 6; games++) {
    const { position, found } = firstWin(random);
    const search = new Search(position, 16);
    position.play(found.cell);
    const escapes = freeCells(position).filter((reply) => {
      position.play(reply);
      const { outcome } = search.run({ nodes: 100_000 });
      position.takeBack();
      return outcome !== "win";
    });
    expect(escapes).toEqual([]);
  }
});

test("a defender's fours, which can come in any order, do not hide a win by threats", () => {
  const position = new Position(BIG, 5);
  const cells = [109, 124, 96, 173, 99, 140, 156, 142, 141, 125, 126, 111, 155, 95, 127, 113, 80, 171, 82, 128];
  for (const cell of cells) position.play(cell);
  let visited = 0;
  const threats = new ThreatSearch(position, new MoveLists(position), 14, () => ++visited > 10_000);
  expect(threats.byThreats(10_000)).toBeGreaterThan(PROVED);
});

test("a search that is limited by work gives the same result every time", () => {
  const run = () => {
    const position = new Position(BIG, 5);
    for (const cell of [112, 96, 114, 113]) position.play(cell);
    return new Search(position).run({ nodes: 5000 });
  };
  expect(run()).toEqual(run());
});

// Short openings that are about even, for games that are played in pairs. No search is run, so they suit the event loop.
import { hash } from "node:crypto";
import {
  Board,
  cellIn,
  isSameCell,
  type Move,
  type Pair,
  placeOf,
  type RulesEngine,
  smallBoardOf,
  symbolAtPly,
  toPair,
} from "@tictactoe/shared/rules";
import { Position } from "./five/position.js";
import type { Random } from "./glance.js";
import { isSolvable, solve } from "./solver.js";

/** Each opening is the most even of this many. Some boards have no even position, so no bound would do for all. */
const CANDIDATES = 40;
/** The openings have run out when this many draws give no new one. */
const MOST_DRAWS = 200;
const MOST_PLIES = 4;
/** On a standard board, they lie in the middle square of this side. */
const MIDDLE = 7;
/** The estimate overrates the side to move in a position of a few stones. On 15×15, self-play from this lead is even. */
const EVEN_LEAD = 40;

/** Openings that each lead to a different position. The same seed gives the same ones. They end on a small board. */
export function* openings(engine: RulesEngine, seed: number | string): Generator<Pair[]> {
  const random = seeded(seed);
  const imbalanceOf = judgeFor(engine);
  const used = new Set<string>();
  for (;;) {
    const candidates: { moves: Move[]; imbalance: number }[] = [];
    for (let draws = 0; draws < MOST_DRAWS && candidates.length < CANDIDATES; draws++) {
      const moves = drawMoves(engine, random);
      const imbalance = used.has(positionKey(moves)) ? Infinity : imbalanceOf(moves);
      if (imbalance < Infinity) candidates.push({ moves, imbalance });
    }
    const [best] = candidates.sort((a, b) => a.imbalance - b.imbalance);
    if (!best) return;
    used.add(positionKey(best.moves));
    yield best.moves.map(toPair);
  }
}

/** A few legal moves, at random. They are too few to make a line, or to close a small board. */
function drawMoves({ rules, variant }: RulesEngine, random: Random): Move[] {
  const within = (side: number, span: number): number => Math.floor((side - span) / 2) + Math.floor(random() * span);
  const inMiddle = (side: number): number => within(side, Math.min(side, MIDDLE));
  const anyPlace = (): Move => ({ row: within(3, 3), col: within(3, 3) });
  const plies = variant.hasSmallBoards ? MOST_PLIES : Math.min(rules.inARow, MOST_PLIES) - Math.round(random());
  const moves: Move[] = [];
  while (moves.length < plies) {
    const last = moves.at(-1);
    const move = variant.hasSmallBoards
      ? cellIn(last ? placeOf(last) : anyPlace(), anyPlace())
      : { row: inMiddle(rules.rows), col: inMiddle(rules.cols) };
    if (!moves.some((played) => isSameCell(played, move))) moves.push(move);
  }
  return moves;
}

/** Gives a function that says how far a position is from even. That is infinite if one side is known to win on 3×3. */
function judgeFor(engine: RulesEngine): (moves: readonly Move[]) => number {
  if (engine.variant.hasSmallBoards) return ultimateImbalance;
  if (isSolvable(engine)) {
    return (moves) => {
      const board = moves.reduce((each, move, ply) => each.applyMove(move, symbolAtPly(ply)), new Board());
      return solve(board, symbolAtPly(moves.length), engine).best[0]?.score === 0 ? 0 : Infinity;
    };
  }
  const position = new Position(engine.rules, engine.rules.inARow);
  return (moves) => {
    for (const move of moves) position.play(position.cellOf(move));
    const { lead } = position;
    while (position.stones > 0) position.takeBack();
    return Math.abs(lead - EVEN_LEAD);
  };
}

/** Weighs each symbol by the lines through its cell and those through its small board. */
function ultimateImbalance(moves: readonly Move[]): number {
  const lines = ({ row, col }: Move): number => 2 + Number(row === col) + Number(row + col === 2);
  const worth = (move: Move): number => lines(placeOf(move)) * lines(smallBoardOf(move));
  return Math.abs(moves.reduce((lead, move, ply) => lead + (ply % 2 === 0 ? worth(move) : -worth(move)), 0));
}

/** The same for the same symbols in the same cells, in whatever order they came. */
function positionKey(moves: readonly Move[]): string {
  return String(moves.map(({ row, col }, ply) => `${symbolAtPly(ply)}${row}:${col}`).sort());
}

/** A linear congruential generator. The seed is hashed, so that neighbouring seeds give unrelated numbers. */
function seeded(seed: number | string): Random {
  let state = hash("sha256", String(seed), "buffer").readUInt32LE();
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

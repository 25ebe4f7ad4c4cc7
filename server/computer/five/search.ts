// Alpha-beta, deepened until its budget is spent. Pruning may make a score wrong, but never makes a false proof: no move
// is left out while all that were tried lose, and no estimate reaches `PROVED`.
import type { Outcome } from "@tictactoe/shared/protocol";
import { MoveLists, obviousMove } from "./moves.js";
import { Threat } from "./patterns.js";
import type { Position } from "./position.js";
import { AT_LEAST, AT_MOST, COMPLETE, EXACT, Table } from "./table.js";
import { PROVED, plainScore, ThreatSearch, WIN } from "./threats.js";

const MOST_ESTIMATED = 6000;

/** With no more free cells than this, nothing is pruned, so that a draw can be proved too. */
const FEW_CELLS = 25;

// The figures below were tuned by self-play.

/** The depth that each kind of move uses up. The block of a four is free. */
const COST = { quiet: 1, three: 0.9, four: 0.68, defence: 0.36 };
/** The answers to a three are searched down to this depth, where a quiet position stops at 0. */
const THREAT_HORIZON = -4;
/** At each depth, a look for a win by threats at the root gets this share of the positions visited so far. */
const THREAT_SHARE = 0.08;
/** How far from the last depth's score the next is first looked for. */
const WINDOW = 60;
/** Near the leaves, a quiet move whose priority is this far below the best one's is not tried. */
const HOPELESS_GAP = 1150;

/** A lead that the opponent is not expected to undo within a depth. */
const safeMargin = (depth: number): number => depth * (170 + 2 * depth);
/** A deficit that only a win by fours is expected to make up. */
const hopelessMargin = (depth: number): number => (depth < 3 ? 260 * depth : Infinity);
/** How many quiet moves are tried. */
const mostMoves = (depth: number): number => 2 + depth * (1.1 + 0.22 * depth);
/** How much less deeply a move is first tried, for coming late and for a low priority. */
const reductionFor = (depth: number, tried: number, gap: number): number =>
  0.55 * Math.log(depth) * Math.log(tried + 1) + Math.min(2, Math.max(0, gap) / 570);

/** When a search stops. With `nodes` alone it gives the same result every time. */
export interface Budget {
  /** How many positions it visits. */
  readonly nodes: number;
  /** If this is given, it goes on past `nodes` until this is true. */
  readonly isUp?: () => boolean;
}

/** What a search found, for the side to move. */
export interface Found {
  readonly cell: number;
  /** In the points of `POINTS_PER_LOGIT`, unless the outcome is known. */
  readonly score: number;
  /** What best play is proved to lead to. */
  readonly outcome: Outcome;
  /** How many positions it visited. */
  readonly nodes: number;
}

/** A search of one position, which may be run again as moves are played on that, or taken back. */
export class Search {
  readonly #position: Position;
  readonly #table: Table;
  readonly #lists: MoveLists;
  readonly #threats: ThreatSearch;
  #budget: Budget = { nodes: 0 };
  #nodes = 0;
  #isStopped = false;
  #prunes = true;
  /** Goes up whenever a score rests on an estimate. */
  #estimates = 0;
  #rootStones = 0;
  #rootBest = -1;

  /** Its table takes 16 bytes for each of `2 ** tableBits` entries. */
  constructor(position: Position, tableBits = 18) {
    this.#position = position;
    this.#table = new Table(tableBits);
    this.#lists = new MoveLists(position);
    this.#threats = new ThreatSearch(position, this.#lists, Math.max(0, tableBits - 2), () => this.#mustStop());
  }

  /** The position must have a free cell and no line. With `moveOnly`, a forced move is not thought about. */
  run(budget: Budget, moveOnly = false): Found {
    const position = this.#position;
    const { turn, stones, cells } = position;
    this.#budget = budget;
    this.#nodes = 0;
    this.#isStopped = false;
    this.#prunes = cells - stones > FEW_CELLS;
    this.#rootStones = stones;
    let cell = obviousMove(position);
    let score = this.#estimate();
    let outcome: Outcome = "unknown";
    if (position.count(turn, Threat.FIVE) > 0) return { cell, score: WIN - stones - 1, outcome: "win", nodes: 0 };
    const isPlain = moveOnly && (position.count(turn ^ 1, Threat.FIVE) > 0 || (stones === 0 && this.#prunes));
    for (let depth = 1; !isPlain && outcome === "unknown" && !this.#isStopped && depth <= cells - stones; depth++) {
      const estimates = this.#estimates;
      this.#rootBest = cell;
      const result = this.#searchAround(score, depth);
      // When every move loses, the one that looked best before is the likeliest to set a problem. On a big empty
      // board, the search would choose among moves that are all as good as the centre.
      if (this.#isStopped || result > -PROVED) cell = stones === 0 && this.#prunes ? cell : this.#rootBest;
      if (this.#isStopped) break;
      score = result;
      if (Math.abs(score) > PROVED) outcome = score > 0 ? "win" : "loss";
      else if (score === 0 && estimates === this.#estimates) outcome = "draw";
    }
    return { cell, score, outcome, nodes: this.#nodes };
  }

  /** Searches in a narrow window round an expected score, and widens it until the score falls inside. */
  #searchAround(expected: number, depth: number): number {
    let score = expected;
    for (let margin = depth > 3 && this.#prunes ? WINDOW : WIN; ; margin *= 3) {
      const [alpha, beta] = margin > 1000 || Math.abs(score) > PROVED ? [-WIN, WIN] : [score - margin, score + margin];
      score = this.#search(depth, alpha, beta);
      if (this.#isStopped || (score > alpha && score < beta)) return score;
    }
  }

  #after(cell: number, depth: number, alpha: number, beta: number): number {
    this.#position.play(cell);
    // `0 - x` is never -0, which would turn every score into a slower kind of number.
    const score = 0 - this.#search(depth, 0 - beta, 0 - alpha);
    this.#position.takeBack();
    return score;
  }

  /** The position's score for the side to move. This part tries to give it without trying any move. */
  #search(depth: number, alpha: number, beta: number): number {
    const position = this.#position;
    const table = this.#table;
    const { turn } = position;
    const other = turn ^ 1;
    const isRoot = position.stones === this.#rootStones;
    if (this.#mustStop()) return 0;
    const plain = plainScore(position);
    if (plain < 0 || (plain > 0 && !isRoot)) return plain;
    if (position.count(other, Threat.FIVE) > 0) return this.#after(position.winningCell(other), depth, alpha, beta);
    if (!position.canWin(turn) && (alpha >= 0 || !position.canWin(other))) return 0;
    if (!position.canWin(other) && beta <= 0) return 0;
    if (isRoot) {
      const win = this.#prunes && plain === 0 ? this.#threats.byThreats(THREAT_SHARE * this.#nodes) : 0;
      if (win > 0) this.#rootBest = this.#threats.firstMove;
      return win || this.#tryMoves(depth, alpha, beta, this.#rootBest);
    }

    let lead = this.#estimate();
    const isKnown = table.find(position);
    if (isKnown) {
      const { score, bound } = table;
      const isProof = Math.abs(score) > PROVED && (bound & (score > 0 ? AT_LEAST : AT_MOST)) !== 0;
      const decides = bound === EXACT || (bound === AT_LEAST ? score >= beta : score <= alpha);
      if (decides && (isProof || table.depth >= depth)) {
        if (table.depth !== COMPLETE) this.#estimates++;
        return score;
      }
      if (Math.abs(score) < PROVED && bound & (score > lead ? AT_LEAST : AT_MOST)) lead = score;
    }

    const isThreatened = position.count(other, Threat.WINNING_FOUR) > 0;
    const isLeaf = depth <= (isThreatened ? THREAT_HORIZON : 0);
    if (isLeaf || this.#prunes) this.#estimates++;
    if (isLeaf) return lead >= beta && !isThreatened ? lead : this.#threats.byFours() || lead;
    if (this.#prunes && beta - alpha === 1 && !isThreatened && Math.abs(beta) < PROVED) {
      if (lead - safeMargin(depth) >= beta) return lead;
      if (lead + hopelessMargin(depth) <= alpha) return this.#threats.byFours() || lead;
    }
    if (isKnown) return this.#tryMoves(depth, alpha, beta, table.cell);
    // A position that no shallower search has reached is unlikely to matter.
    return this.#threats.byFours() || this.#tryMoves(this.#prunes && depth > 3 ? depth - 1.15 : depth, alpha, beta, -1);
  }

  #tryMoves(depth: number, alpha: number, beta: number, first: number): number {
    const position = this.#position;
    const lists = this.#lists;
    const { turn, stones } = position;
    const estimates = this.#estimates;
    const isThreatened = position.count(turn ^ 1, Threat.WINNING_FOUR) > 0;
    const isNarrow = beta - alpha === 1;
    const enough = mostMoves(depth) * (isNarrow ? 1 : 2);
    const start = lists.end;
    if (isThreatened) lists.listDefences(first);
    else lists.listAll(first);
    const { end } = lists;
    if (this.#prunes) this.#estimates++;

    let best = isThreatened ? stones + 4 - WIN : -WIN;
    let bestCell = first;
    let topPriority = -Infinity;
    for (let tried = 0; start + tried < end && best < beta; tried++) {
      const cell = lists.takeBest(start + tried, end);
      const threat = position.threatAt(cell, turn);
      const isFour = threat >= Threat.LONE_FOUR;
      if (tried < 2) topPriority = Math.max(topPriority, position.priorityOf(cell));
      const gap = topPriority - position.priorityOf(cell);
      const mayPrune = this.#prunes && best > -PROVED;
      let reduction = 0;
      if (isThreatened) {
        // A four that is no defence mostly just puts the threat off.
        if (mayPrune && isFour && (depth <= 0 || (threat === Threat.LONE_FOUR && depth < 4))) continue;
        if (mayPrune && isFour) reduction = 1.6;
      } else {
        if (mayPrune && threat < Threat.THREE && tried >= enough + 4) break;
        if (mayPrune && threat < Threat.THREE && (tried >= enough || (depth < 4 && gap > HOPELESS_GAP))) continue;
        // The best line is reduced less, and so is the search for a move that does not lose. A threat is reduced more.
        const discount = (isNarrow ? 0 : 0.5) + (mayPrune ? 0 : 0.5) - (threat >= Threat.THREE ? 0.25 : 0);
        if (this.#prunes && tried > 0 && depth > 1) reduction = reductionFor(depth, tried, gap) - discount;
      }

      const next =
        depth - (isFour ? COST.four : isThreatened ? COST.defence : threat >= Threat.THREE ? COST.three : COST.quiet);
      const floor = Math.max(alpha, best);
      // Most moves after the first are no better, which a shallow search or a narrow window shows cheaply.
      let score = reduction > 0 ? this.#after(cell, next - reduction, floor, floor + 1) : floor + 1;
      if (score > floor && tried > 0) score = this.#after(cell, next, floor, floor + 1);
      if (tried === 0 || (score > floor && score < beta)) score = this.#after(cell, next, floor, beta);
      if (this.#isStopped) break;
      // Even below the window, a move that may hold replaces one that is proved to lose.
      if (score > floor || (best < -PROVED && score > -PROVED)) bestCell = cell;
      best = Math.max(best, score);
      if (best >= beta && !isThreatened) lists.noteCutoff(start, start + tried, depth);
    }
    lists.end = start;
    if (stones === this.#rootStones) this.#rootBest = bestCell;
    if (this.#isStopped) return 0;
    const bound = best >= beta ? AT_LEAST : best > alpha ? EXACT : AT_MOST;
    this.#table.store(position, best, bound, estimates === this.#estimates ? COMPLETE : depth, bestCell);
    return best;
  }

  #estimate(): number {
    return Math.max(-MOST_ESTIMATED, Math.min(MOST_ESTIMATED, this.#position.lead));
  }

  #mustStop(): boolean {
    const { nodes, isUp } = this.#budget;
    if (++this.#nodes > nodes && (!isUp || this.#nodes % 256 === 0)) this.#isStopped ||= isUp?.() ?? true;
    return this.#isStopped;
  }
}

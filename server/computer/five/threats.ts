// Wins by force. Each threat has few answers, so these searches are narrow and go deep. Whatever they find is proved.
import type { MoveLists } from "./moves.js";
import { Threat } from "./patterns.js";
import type { Position } from "./position.js";
import { AT_LEAST, AT_MOST, Table } from "./table.js";

/** A win scores this, less the stones on the board by then. */
export const WIN = 30_000;
/** Any score beyond this is a proof. */
export const PROVED = WIN - 1000;

/** The most threats in a row that are tried, before the fours that end a win. */
const MOST_THREATS = 12;
/** The most fours that one look for a win by fours plays. */
const MOST_FOURS = 50;

/** Each method gives the score of a win for the side to move, or 0 if it finds none. */
export class ThreatSearch {
  /** The move that starts the win which was last found. */
  firstMove = -1;
  readonly #position: Position;
  readonly #lists: MoveLists;
  /** Wins, and how many threes were not enough for one. */
  readonly #table: Table;
  readonly #mustStop: () => boolean;
  #nodesLeft = 0;
  #foursLeft = 0;

  /** `mustStop` is called once for each position. */
  constructor(position: Position, lists: MoveLists, tableBits: number, mustStop: () => boolean) {
    this.#position = position;
    this.#lists = lists;
    this.#table = new Table(tableBits);
    this.#mustStop = mustStop;
  }

  /** By fours alone. */
  byFours(): number {
    this.#foursLeft = MOST_FOURS;
    return this.#foursAfter(-1);
  }

  /** By threes and fours, with more and more of them, until it has visited about this many positions. */
  byThreats(nodes: number): number {
    this.#nodesLeft = nodes;
    let score = 0;
    for (let most = 1; most <= MOST_THREATS && score === 0 && this.#nodesLeft > 0; most++) {
      score = this.#attack(-1, most);
    }
    return score;
  }

  /** After the first four, each is in line with the last. */
  #foursAfter(last: number): number {
    const position = this.#position;
    const lists = this.#lists;
    const table = this.#table;
    const side = position.turn;
    if (position.countFrom(side, Threat.FOUR) === 0) return 0;
    const isKnown = table.find(position);
    if (isKnown && table.score === 0) return 0;
    const start = lists.end;
    lists.listThreats(last, Threat.FOUR);
    const { end } = lists;
    let score = 0;
    for (let at = start; at < end && score === 0 && this.#foursLeft-- > 0 && !this.#isSpent(); at++) {
      const cell = lists.takeBest(at, end);
      position.play(cell);
      position.play(position.winningCell(side));
      const plain = plainScore(position);
      score = plain === 0 ? this.#foursAfter(cell) : Math.max(0, plain);
      position.takeBack();
      position.takeBack();
      if (score > 0) this.firstMove = cell;
    }
    lists.end = start;
    if (score === 0 && end > start && !isKnown) table.store(position, 0, AT_MOST, 0, -1);
    return score;
  }

  #attack(last: number, most: number): number {
    const position = this.#position;
    const lists = this.#lists;
    const table = this.#table;
    const side = position.turn;
    const plain = plainScore(position);
    if (plain !== 0) return Math.max(0, plain);
    if (table.find(position) && (table.score > 0 || table.depth >= most)) {
      this.firstMove = table.cell;
      return table.score;
    }
    // A block is remembered too, since the defender can play its fours in any order.
    const block = position.count(side ^ 1, Threat.FIVE) > 0 ? position.winningCell(side ^ 1) : -1;
    let score = block < 0 ? this.byFours() : this.#after(block, last, most);
    if (block >= 0) this.firstMove = block;
    else if (score === 0 && most > 0) {
      const start = lists.end;
      if (position.count(side ^ 1, Threat.WINNING_FOUR) > 0) lists.listDefences(-1);
      else lists.listThreats(last, Threat.THREE);
      const { end } = lists;
      for (let at = start; at < end && score === 0 && this.#nodesLeft > 0; at++) {
        const cell = lists.takeBest(at, end);
        score = this.#after(cell, cell, most - 1);
        if (score > 0) this.firstMove = cell;
      }
      lists.end = start;
    }
    if (score > 0 || this.#nodesLeft > 0)
      table.store(position, score, score > 0 ? AT_LEAST : AT_MOST, most, this.firstMove);
    return score;
  }

  /** Plays the attacker's move. It wins only if it is a threat, and every answer to that loses. */
  #after(cell: number, last: number, most: number): number {
    const position = this.#position;
    const lists = this.#lists;
    const attacker = position.turn;
    if (this.#isSpent()) return 0;
    position.play(cell);
    const plain = plainScore(position);
    let score = Math.max(0, 0 - plain);
    if (plain === 0 && position.countFrom(attacker, Threat.WINNING_FOUR) > 0) {
      const start = lists.end;
      if (position.count(attacker, Threat.FIVE) > 0) lists.listOne(position.winningCell(attacker));
      else lists.listDefences(-1);
      const { end } = lists;
      score = WIN - position.stones - 4;
      for (let at = start; at < end && score > 0; at++) {
        position.play(lists.takeBest(at, end));
        score = this.#isSpent() || this.#nodesLeft < 0 ? 0 : Math.min(score, this.#attack(last, most));
        position.takeBack();
      }
      lists.end = start;
    }
    position.takeBack();
    return score;
  }

  #isSpent(): boolean {
    const mustStop = this.#mustStop();
    this.#nodesLeft = mustStop ? 0 : this.#nodesLeft - 1;
    return mustStop;
  }
}

/** The score of a position whose counts of threats show that it is won or lost; otherwise 0. */
export function plainScore(position: Position): number {
  const { turn, stones } = position;
  const other = turn ^ 1;
  if (position.count(turn, Threat.FIVE) > 0) return WIN - stones - 1;
  const fives = position.count(other, Threat.FIVE);
  if (fives > 0) return fives > 1 ? stones + 2 - WIN : 0;
  if (position.count(turn, Threat.WINNING_FOUR) > 0) return WIN - stones - 3;
  // Two threats at once can be met only by a four.
  const hasFork = position.count(turn, Threat.FOUR_THREE) + position.count(turn, Threat.DOUBLE_THREE) > 0;
  return hasFork && position.countFrom(other, Threat.LONE_FOUR) === 0 ? WIN - stones - 5 : 0;
}

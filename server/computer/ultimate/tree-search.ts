import type { Outcome } from "@tictactoe/shared/protocol";
import { count, decode, type MoveCode, nth, orElse, Position } from "./position.js";

/** The most nodes in a tree, which take 16 MiB. A full tree stops growing, and the search goes on. */
const MOST_NODES = 1 << 20;
/** These were chosen by matches between copies of the search. A node starts with one visit, of `FIRST_SCORE`. */
const EXPLORATION = 0.45;
const FIRST_SCORE = 0.6;
const VISITS_TO_EXPAND = 4;
/** What a move adds to its exploration for doing each of these, in tenths. It is worth about 140 Elo. */
const PROMISE = { takesBoard: 5, givesBoard: -4, givesFreeChoice: -5 };
const PLAYOUTS_BETWEEN_LOOKS_AT_CLOCK = 128;

// A node's value is for the side that moved into it. These are its proved bounds, packed as `least * 4 + most`.
const [LOSS, DRAW, WIN] = [0, 1, 2];
const bounds = (least: number, most: number): number => least * 4 + most;
const UNKNOWN = bounds(LOSS, WIN);
const OUTCOMES: Record<number, Outcome> = {
  [bounds(LOSS, LOSS)]: "win",
  [bounds(DRAW, DRAW)]: "draw",
  [bounds(WIN, WIN)]: "loss",
};

/** The nodes, by index; 0 is the root. A node's children stand together. A thread keeps one set for all its searches. */
class Nodes {
  readonly visits = new Float32Array(MOST_NODES);
  readonly score = new Float32Array(MOST_NODES);
  readonly firstChild = new Int32Array(MOST_NODES);
  readonly childCount = new Uint8Array(MOST_NODES);
  readonly move = new Uint8Array(MOST_NODES);
  readonly promise = new Int8Array(MOST_NODES);
  readonly bounds = new Uint8Array(MOST_NODES);
}
let sharedNodes: Nodes | undefined;

/** Monte Carlo tree search (UCT), which also proves wins, draws and losses from the ends of games upwards. */
export class TreeSearch {
  readonly #nodes: Nodes;
  readonly #root: Position;
  readonly #position = new Position();
  readonly #scratch = new Position();
  readonly #playouts: Playouts;
  #size = 0;

  /** The position must have a legal move. The seed is from 0 up to 1, and chooses the playouts. */
  constructor(root: Position, seed = 0.7333) {
    sharedNodes ??= new Nodes();
    this.#nodes = sharedNodes;
    this.#root = root;
    this.#playouts = new Playouts(seed * 2 ** 31);
  }

  /**
   * Makes some playouts, and more until `isUp`, unless the position is proved first. With `moveOnly`, a forced move is
   * not searched. The chance is that of the move chosen.
   */
  run(playouts: number, isUp = (): boolean => true, moveOnly = false) {
    const nodes = this.#nodes;
    this.#size = 0;
    this.#add(0, UNKNOWN, 0);
    this.#expand(0, this.#root);
    const isForced = moveOnly && nodes.childCount[0] === 1;
    let batch = Math.max(playouts, 1);
    while (!isForced && !this.#isProved(0)) {
      for (let i = 0; i < batch && !this.#isProved(0); i++) this.#visit(0, this.#position.copyFrom(this.#root));
      if (isUp()) break;
      batch = PLAYOUTS_BETWEEN_LOOKS_AT_CLOCK;
    }
    const best = this.#bestChild();
    const proved = nodes.bounds[best] ?? UNKNOWN;
    const average = (nodes.score[best] ?? 0) / (nodes.visits[best] ?? 1);
    return {
      move: decode(nodes.move[best] ?? 0),
      outcome: OUTCOMES[nodes.bounds[0] ?? UNKNOWN] ?? "unknown",
      chance: Math.min(Math.max(average, (proved >> 2) / 2), (proved & 3) / 2),
    };
  }

  /** Goes down from a node to a leaf, plays out from there, and returns the result for the side that moved into it. */
  #visit(node: number, position: Position): number {
    const { visits, score, childCount, move, bounds } = this.#nodes;
    if (childCount[node] === 0 && (visits[node] ?? 0) >= VISITS_TO_EXPAND && !this.#isProved(node))
      this.#expand(node, position);
    let result: number;
    if (this.#isProved(node)) {
      result = ((bounds[node] ?? 0) & 3) / 2;
    } else if (childCount[node] === 0) {
      result = 1 - this.#playouts.run(position);
    } else {
      const child = this.#select(node);
      const before = bounds[child];
      position.play(move[child] ?? 0);
      result = 1 - this.#visit(child, position);
      if (bounds[child] !== before) this.#prove(node);
      if (this.#prefersDraw(node, child)) result = 0.5;
    }
    visits[node] = (visits[node] ?? 0) + 1;
    score[node] = (score[node] ?? 0) + result;
    return result;
  }

  /** The child with the highest upper confidence bound, of those that may beat the result that is assured. */
  #select(node: number): number {
    const { visits, score, firstChild, childCount, promise, bounds } = this.#nodes;
    const first = firstChild[node] ?? 0;
    const end = first + (childCount[node] ?? 0);
    const exploration = EXPLORATION * Math.sqrt(Math.log((visits[node] ?? 0) + 2));
    const assured = this.#assuredFrom(node);
    let best = first;
    let highest = -Infinity;
    for (let child = first; child < end; child++) {
      if (((bounds[child] ?? UNKNOWN) & 3) <= assured) continue;
      const share = 1 / (visits[child] ?? 1);
      const bound = (score[child] ?? 0) * share + (exploration + 0.1 * (promise[child] ?? 0)) * Math.sqrt(share);
      if (bound > highest) {
        highest = bound;
        best = child;
      }
    }
    return best;
  }

  #expand(node: number, position: Position): void {
    const moves = position.moves();
    if (this.#size + moves.length > MOST_NODES) return;
    const { firstChild, childCount } = this.#nodes;
    firstChild[node] = this.#size;
    childCount[node] = moves.length;
    for (const move of moves) {
      const next = this.#scratch.copyFrom(position);
      next.play(move);
      this.#add(move, boundsOf(next), promiseOf(position, next));
    }
    this.#prove(node);
  }

  #add(move: MoveCode, proved: number, promise: number): void {
    const nodes = this.#nodes;
    const node = this.#size++;
    nodes.visits[node] = 1;
    nodes.score[node] = FIRST_SCORE;
    nodes.childCount[node] = 0;
    nodes.move[node] = move;
    nodes.promise[node] = promise;
    nodes.bounds[node] = proved;
  }

  /** Works a node's bounds out from its children's. */
  #prove(node: number): void {
    const nodes = this.#nodes;
    const first = nodes.firstChild[node] ?? 0;
    let least = LOSS;
    let most = LOSS;
    for (let child = first; child < first + (nodes.childCount[node] ?? 0); child++) {
      const proved = nodes.bounds[child] ?? UNKNOWN;
      least = Math.max(least, proved >> 2);
      most = Math.max(most, proved & 3);
    }
    nodes.bounds[node] = bounds(WIN - most, WIN - least);
  }

  /** The result that the side to move at a node is proved to be able to get. */
  #assuredFrom(node: number): number {
    return WIN - ((this.#nodes.bounds[node] ?? UNKNOWN) & 3);
  }

  /** Whether the side to move at a node is sure of a draw, and would rather have it than play a child. */
  #prefersDraw(node: number, child: number): boolean {
    const { score, visits } = this.#nodes;
    return this.#assuredFrom(node) === DRAW && 2 * (score[child] ?? 0) < (visits[child] ?? 0);
  }

  #isProved(node: number): boolean {
    const proved = this.#nodes.bounds[node] ?? UNKNOWN;
    return proved >> 2 === (proved & 3);
  }

  /** The most visited move that may beat the result that is assured; or else the most visited that assures it. */
  #bestChild(): number {
    const { visits, score, childCount, bounds } = this.#nodes;
    const assured = this.#assuredFrom(0);
    const children = Array.from({ length: childCount[0] ?? 0 }, (_, at) => at + 1);
    children.sort((a, b) => (visits[b] ?? 0) - (visits[a] ?? 0) || (score[b] ?? 0) - (score[a] ?? 0));
    const hopeful = children.find((child) => ((bounds[child] ?? 0) & 3) > assured);
    const safe = children.find((child) => (bounds[child] ?? 0) >> 2 === assured);
    return (hopeful && !this.#prefersDraw(0, hopeful) ? hopeful : safe) ?? 1;
  }
}

/** What is plain from a position at once, for the side that has just moved. */
function boundsOf(position: Position): number {
  if (position.isLost) return bounds(WIN, WIN);
  if (position.winningBoards || position.isWon) return bounds(LOSS, LOSS);
  return bounds(position.canWin ? LOSS : DRAW, position.canLose ? WIN : DRAW);
}

/** How good the move between two positions looks, before any playout. */
function promiseOf(before: Position, next: Position): number {
  return (
    (next.otherBoards === before.ownBoards ? 0 : PROMISE.takesBoard) +
    (next.allowed & next.ownThreats ? PROMISE.givesBoard : 0) +
    (count(next.allowed) > 1 ? PROMISE.givesFreeChoice : 0)
  );
}

/**
 * Plays games out to their end at random, but takes a win and avoids handing one over. Some of the time it also takes a
 * small board, or denies a free choice of board. Always taking a board made the search weaker.
 */
class Playouts {
  /** The state of a xorshift generator. It is never 0. */
  #bits: number;

  constructor(seed: number) {
    this.#bits = seed | 1;
  }

  /** Plays a position out. Returns 1 if the side to move wins, 0 if it loses, and ½ for a draw. */
  run(position: Position): number {
    for (let win = 1; ; win = 1 - win) {
      if (position.winningBoards) return win;
      if (position.allowed === 0) return position.isWon ? win : position.isLost ? 1 - win : 0.5;
      position.play(this.#choose(position));
    }
  }

  #choose(position: Position): number {
    let bits = this.#bits;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    this.#bits = bits;

    const { allowed, closed, losingBoards } = position;
    const board = anyOf(allowed, bits);
    const free = position.free(board);
    const safe = losingBoards ? orElse(free & ~(losingBoards | closed), free) : free;
    // Takes a board one time in four, and denies a free choice one time in two. The shifts turn random bits into
    // masks of all ones or none, which avoids branches.
    const captures = safe & position.captures(board) & ((bits & (bits << 1)) >> 31);
    const forcing = safe & ~closed & ((bits << 2) >> 31);
    return (board << 4) | anyOf(orElse(captures, orElse(forcing, safe)), bits >> 10);
  }
}

/** The place of one of a mask's set bits, chosen by ten random bits. */
function anyOf(mask: number, bits: number): number {
  return nth(mask, ((bits & 1023) * count(mask)) >> 10);
}

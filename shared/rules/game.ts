import { Board } from "./board.js";
import { IllegalMoveException, type Move, type Pair, toMove } from "./move.js";
import { opposite, Player, type PlayerSymbol, symbolAtPly } from "./player.js";
import { finalState, GameState, RulesEngine } from "./rules-engine.js";
import type { Ending } from "./standard.js";

const UNNAMED = { X: new Player("Player 1", "X"), O: new Player("Player 2", "O") };

/** An immutable game: X goes first, turns alternate, and the state is checked after each move. */
export class Game {
  private constructor(
    readonly engine: RulesEngine,
    readonly players: Readonly<Record<PlayerSymbol, Player>>,
    readonly board: Board,
    readonly moves: readonly Move[],
    readonly state: GameState,
    /** The cells that won the game, if a line did. */
    readonly winningLine: readonly Move[] | null = null,
    /** Why the game ended on the board; `null` while it runs, and after a forfeit. */
    readonly reason: Ending["reason"] | null = null,
  ) {}

  /** A game on an empty board, 3×3 unless the engine says otherwise. The players may come in either order. */
  static start(
    first: Player = new Player("Player 1", "X"),
    second: Player = new Player("Player 2", opposite(first.symbol)),
    engine: RulesEngine = new RulesEngine(),
  ): Game {
    if (first.symbol === second.symbol) throw new RangeError(`Both players have the symbol ${first.symbol}.`);
    const players = first.symbol === "X" ? { X: first, O: second } : { X: second, O: first };
    return new Game(engine, players, engine.emptyBoard, [], GameState.PLAYING);
  }

  /** A running game from its board and the moves that led there. It trusts them, and replays nothing. */
  static resume(engine: RulesEngine, rows: readonly string[], moves: readonly Move[]): Game {
    return new Game(engine, UNNAMED, Board.fromRows(rows, moves.at(-1)), moves, GameState.PLAYING);
  }

  /** Whether the game has been won or drawn. */
  get isOver(): boolean {
    return this.state !== GameState.PLAYING;
  }

  /** The symbol to move; `null` once the game is over. */
  get turn(): PlayerSymbol | null {
    return this.isOver ? null : symbolAtPly(this.moves.length);
  }

  /** The player to move; `null` once the game is over. */
  get currentPlayer(): Player | null {
    return this.turn && this.players[this.turn];
  }

  /** The player who won; `null` in a running or drawn game. */
  get winner(): Player | null {
    if (this.state === GameState.X_WON) return this.players.X;
    return this.state === GameState.O_WON ? this.players.O : null;
  }

  /** The moves that the player to move may make, in reading order; none once the game is over. */
  validMoves(): Move[] {
    return this.isOver ? [] : this.engine.validMoves(this.board);
  }

  /** The valid moves that would win at once if a symbol made them: by default, the symbol to move. */
  winningMoves(symbol: PlayerSymbol = symbolAtPly(this.moves.length)): Move[] {
    return this.validMoves().filter((move) => this.engine.winnerAfter(this.board, move, symbol) === symbol);
  }

  /** The game after the player to move takes a cell. Throws `IllegalMoveException` if they may not. */
  play(move: Move): Game {
    const symbol = this.turn;
    if (!symbol) throw new IllegalMoveException(move, "cannot be played, because the game is over");
    this.engine.validateMove(this.board, move);
    const board = this.board.applyMove(move, symbol);
    const ending = this.engine.variant.outcome(board, move, symbol);
    const state = ending ? finalState(ending.winner) : GameState.PLAYING;
    const moves = this.moves.toSpliced(this.moves.length, 0, { row: move.row, col: move.col });
    return new Game(this.engine, this.players, board, moves, state, ending?.line, ending?.reason);
  }

  /** The game after several moves in turn. */
  playAll(moves: readonly Move[]): Game {
    return moves.reduce<Game>((game, move) => game.play(move), this);
  }

  /** The game after one side gives up or runs out of time. A finished game stays as it is. */
  forfeit(loser: PlayerSymbol): Game {
    if (this.isOver) return this;
    return new Game(this.engine, this.players, this.board, this.moves, finalState(opposite(loser)));
  }
}

/** The game after some moves. Throws `IllegalMoveException` at the first that the rules refuse. */
export function replay(engine: RulesEngine, moves: readonly Pair[]): Game {
  return Game.start(undefined, undefined, engine).playAll(moves.map(toMove));
}

import {
  Board,
  type Game,
  GameState,
  opposite,
  type Pair,
  type PlayerSymbol,
  type RulesEngine,
  replay,
  symbolAtPly,
  toMove,
  toPair,
} from "@tictactoe/shared/rules";

/** What can be known of a game without applying its rules. */
interface GameData {
  readonly board: readonly string[];
  /** The moves, as the JSON of an array of pairs. Parsing them would be most of the cost of listing big games. */
  readonly movesJson: string;
  readonly state: GameState;
  /** The cells that won the game, if a line did. */
  readonly line: Pair[] | undefined;
}

/** A game as plain data. Showing it replays nothing: the rules' `Game` is built only when a change asks for it. */
export class LazyGame implements GameData {
  readonly board: readonly string[];
  readonly boardJson: string;
  readonly movesJson: string;
  readonly state: GameState;
  readonly line: Pair[] | undefined;
  readonly #engine: RulesEngine;
  #game: Game | undefined;

  constructor(engine: RulesEngine, { board, movesJson, state, line }: GameData) {
    this.board = board;
    this.boardJson = JSON.stringify(board);
    this.movesJson = movesJson;
    this.state = state;
    this.line = line;
    this.#engine = engine;
  }

  /** Wraps a game that has been built already. */
  static of(game: Game): LazyGame {
    const lazy = new LazyGame(game.engine, {
      board: game.board.toRows(),
      movesJson: JSON.stringify(game.moves.map(toPair)),
      state: game.state,
      line: game.winningLine?.map(toPair),
    });
    lazy.#game = game;
    return lazy;
  }

  get moves(): Pair[] {
    return JSON.parse(this.movesJson);
  }

  /** How many moves have been played. */
  get plies(): number {
    if (this.#game) return this.#game.moves.length;
    let marks = 0;
    for (const row of this.board) for (const cell of row) if (cell !== ".") marks++;
    return marks;
  }

  get isOver(): boolean {
    return this.state !== GameState.PLAYING;
  }

  /** The symbol to move; `null` once the game is over. */
  get turn(): PlayerSymbol | null {
    return this.isOver ? null : symbolAtPly(this.plies);
  }

  /** The symbol that won; `null` in a running or drawn game. */
  get winner(): PlayerSymbol | null {
    if (this.state === GameState.X_WON) return "X";
    return this.state === GameState.O_WON ? "O" : null;
  }

  /** The rules' `Board`, with no replay. */
  toBoard(): Board {
    if (this.#game) return this.#game.board;
    const last = this.moves.at(-1);
    return Board.fromRows(this.board, last && toMove(last));
  }

  /** The rules' `Game`. The first call replays the moves. */
  toGame(): Game {
    if (!this.#game) {
      const played = replay(this.#engine, this.moves);
      this.#game = this.winner ? played.forfeit(opposite(this.winner)) : played;
    }
    return this.#game;
  }
}

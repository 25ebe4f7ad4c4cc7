import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { SYMBOLS } from "../follow/chair.js";
import { nameOf, winnerOf } from "../follow/wording.js";

const RESULTS = ["won", "lost", "drawn"] as const;
const REASONS = new Map([
  ["resigned", ", by resignation"],
  ["timeout", ", on time"],
]);

/** A bot's results so far. */
export class Results {
  readonly #games: { symbol: PlayerSymbol; result: (typeof RESULTS)[number] }[] = [];

  constructor(readonly wanted: number) {}

  get played(): number {
    return this.#games.length;
  }

  /** Counts a game, and returns a line of progress. */
  add(room: RoomSnapshot, game: GameSnapshot, symbol: PlayerSymbol): string {
    const winner = winnerOf(game);
    const result = winner ? (winner === symbol ? "won" : "lost") : "drawn";
    this.#games.push({ symbol, result });
    const against = `against ${nameOf(room, opposite(symbol))}${REASONS.get(game.reason ?? "") ?? ""}`;
    return `Game ${this.played} of ${this.wanted}: ${result} as ${symbol} ${against}`;
  }

  table(): string[] {
    const line = (label: string, cells: (string | number)[]): string =>
      label.padEnd(6) + cells.map((cell) => String(cell).padStart(7)).join("");
    const row = (label: string, symbols: readonly PlayerSymbol[]): string => {
      const games = this.#games.filter(({ symbol }) => symbols.includes(symbol));
      return line(label, [
        games.length,
        ...RESULTS.map((each) => games.filter(({ result }) => result === each).length),
      ]);
    };
    return [
      line("", ["Games", "Won", "Lost", "Drawn"]),
      ...SYMBOLS.map((symbol) => row(`As ${symbol}`, [symbol])),
      row("Total", SYMBOLS),
    ];
  }
}

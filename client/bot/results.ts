import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { type Result, resultFor } from "../game/result.js";
import { nameOf } from "../text/room.js";

const RESULTS: readonly Result[] = ["won", "lost", "drawn"];
const REASONS = new Map([
  ["resigned", ", by resignation"],
  ["timeout", ", on time"],
]);

/** A bot's results so far. */
export class Results {
  played = 0;
  readonly #counts: Record<PlayerSymbol, Record<Result, number>> = {
    X: { won: 0, lost: 0, drawn: 0 },
    O: { won: 0, lost: 0, drawn: 0 },
  };

  /** `wanted` is how many games the match is to have. */
  constructor(readonly wanted: number) {}

  /** Counts a game in which the bot played `symbol`, and returns a line of progress. */
  add(room: RoomSnapshot, game: GameSnapshot, symbol: PlayerSymbol): string {
    const result = resultFor(game, symbol);
    this.played++;
    this.#counts[symbol][result]++;
    const against = `against ${nameOf(room, opposite(symbol))}${REASONS.get(game.reason ?? "") ?? ""}`;
    return `Game ${this.played} of ${this.wanted}: ${result} as ${symbol} ${against}`;
  }

  /** The totals for each symbol and for both, as lines of text. */
  table(): string[] {
    const line = (label: string, cells: (string | number)[]): string =>
      label.padEnd(6) + cells.map((cell) => String(cell).padStart(7)).join("");
    const row = (label: string, symbols: readonly PlayerSymbol[]): string => {
      const counts = RESULTS.map((result) => sum(symbols.map((symbol) => this.#counts[symbol][result])));
      return line(label, [sum(counts), ...counts]);
    };
    return [
      line("", ["Games", "Won", "Lost", "Drawn"]),
      ...SYMBOLS.map((symbol) => row(`As ${symbol}`, [symbol])),
      row("Total", SYMBOLS),
    ];
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

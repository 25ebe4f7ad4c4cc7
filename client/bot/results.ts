import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { nameOf } from "../text/room.js";
import { type Result, resultFor } from "../view-models/game.js";

const RESULTS: readonly Result[] = ["won", "lost", "drawn"];
const REASONS = new Map([
  ["resigned", ", by resignation"],
  ["timeout", ", on time"],
]);

/** A bot's results so far. */
export class Results {
  played = 0;
  faults = 0;
  faultsInARow = 0;
  #hasGameFault = false;
  readonly #counts: Record<PlayerSymbol, Record<Result, number>> = {
    X: { won: 0, lost: 0, drawn: 0 },
    O: { won: 0, lost: 0, drawn: 0 },
  };

  /** `wanted` is how many games the match is to have, if that is known. */
  constructor(readonly wanted: number | undefined) {}

  /** Counts a fault in the game that is about to end. */
  addFault(): void {
    this.faults++;
    this.faultsInARow++;
    this.#hasGameFault = true;
  }

  /** Counts a game in which the bot played `symbol`, and returns a line of progress. */
  add(room: RoomSnapshot, game: GameSnapshot, symbol: PlayerSymbol): string {
    const result = resultFor(game, symbol);
    this.played++;
    if (!this.#hasGameFault) this.faultsInARow = 0;
    this.#hasGameFault = false;
    this.#counts[symbol][result]++;
    const reason = game.fault ? `, by ${result === "won" ? "its" : "a"} fault` : REASONS.get(game.reason ?? "");
    const number = `${this.played}${this.wanted ? ` of ${this.wanted}` : ""}`;
    return `Game ${number}: ${result} as ${symbol} against ${nameOf(room, opposite(symbol))}${reason ?? ""}`;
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

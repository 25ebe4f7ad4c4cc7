/** What a player places on the board. */
export type PlayerSymbol = "X" | "O";

/** Both symbols, in playing order. */
export const SYMBOLS: readonly PlayerSymbol[] = ["X", "O"];

/** One side of a game. */
export class Player {
  constructor(
    readonly name: string,
    readonly symbol: PlayerSymbol,
  ) {}

  /** Such as `Ada (X)`. */
  toString(): string {
    return `${this.name} (${this.symbol})`;
  }
}

/** The other side's symbol. */
export function opposite(symbol: PlayerSymbol): PlayerSymbol {
  return symbol === "X" ? "O" : "X";
}

/** Who moves when `ply` moves have been played: X goes first, and turns alternate. */
export function symbolAtPly(ply: number): PlayerSymbol {
  return ply % 2 === 0 ? "X" : "O";
}

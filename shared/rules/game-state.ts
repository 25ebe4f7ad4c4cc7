/** Where a game stands. The values are the ones sent on the wire. */
export enum GameState {
  PLAYING = "PLAYING",
  DRAW = "DRAW",
  X_WON = "X_WON",
  O_WON = "O_WON",
}

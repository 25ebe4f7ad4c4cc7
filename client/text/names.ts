/** A name for a second player on the same device, which differs from the first player's. */
export function suggestName(own: string): string {
  return own === "Player 2" ? "Player 1" : "Player 2";
}

// Snapshots and records written by hand, for tests that need no server. Cells are numbered 1 to 9 in reading order.
export const ADA = { id: "ada", name: "Ada", wins: 0 };
export const GRACE = { id: "grace", name: "Grace", wins: 0 };
export const COMPUTER = { id: null, name: "Computer", level: "classic", wins: 0 };
export const RULES = { rows: 3, cols: 3, inARow: 3 };
export const X_WON = { state: "X_WON", turn: null };

/** A running game after some moves. */
export function gameAfter(cells, changes = {}) {
  const marks = Array.from({ length: 9 }, (_, i) => (cells.includes(i + 1) ? "XO"[cells.indexOf(i + 1) % 2] : "."));
  return {
    id: "game-1",
    board: marks.join("").match(/.../g),
    moves: cells.map((cell) => [Math.floor((cell - 1) / 3), (cell - 1) % 3]),
    state: "PLAYING",
    turn: "XO"[cells.length % 2],
    ...changes,
  };
}

/** Ada's room, in which she plays X against the computer. */
export function roomWith(game, changes = {}) {
  return {
    code: "ROOM01",
    version: 1 + (game?.moves.length ?? 0),
    opponent: "computer",
    private: false,
    turnSeconds: null,
    rules: RULES,
    players: { X: ADA, O: COMPUTER },
    draws: 0,
    game,
    ...changes,
  };
}

/** Ada's room, before her friend has joined. */
export const WAITING = roomWith(null, { opponent: "friend", players: { X: ADA, O: null } });

/** A game that Ada won. */
export const RECORD = {
  ...gameAfter([5, 1, 2, 3, 8], X_WON),
  rules: RULES,
  players: { X: ADA, O: COMPUTER },
  opponent: "computer",
  endedAt: "2025-03-09T12:00:00Z",
};

/** Its review, in which move 4 is the blunder. */
export const REVIEW = {
  type: "review",
  game: RECORD,
  verdicts: RECORD.moves.map((_, ply) =>
    ply === 3
      ? { verdict: "blunder", better: [2, 1], exact: true, chance: 1 }
      : { verdict: "good", exact: true, chance: 0.5 },
  ),
  turningPoint: 3,
};

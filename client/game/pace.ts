// Times that every front end with a live board keeps to.

/** The computer's move is shown this long after the move before, so that the two are seen apart. */
export const COMPUTER_DELAY_MS = 400;

/** Often enough for a clock's seconds to look even. */
export const CLOCK_TICK_MS = 250;

// A 3×3 board is nine bits, in reading order. The same tables serve a small board's cells and the big board's boards.

/** All nine bits. */
export const FULL = 0b111_111_111;

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const PLACES = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MASKS = Array.from({ length: FULL + 1 }, (_, mask) => mask);

const HAS_LINE = Uint8Array.from(MASKS, (mask) => Number(LINES.some((line) => (mask & line) === line)));
const COMPLETIONS = Uint16Array.from(MASKS, (mask) =>
  PLACES.reduce((found, place) => (hasLine(mask | (1 << place)) ? found | (1 << place) : found), 0),
);
const COUNTS = Uint8Array.from(MASKS, (mask) => placesIn(mask).length);
const NTH = Uint8Array.from(MASKS.flatMap((mask) => [...placesIn(mask), ...Array(16).fill(0)].slice(0, 16)));

/** Whether a mask holds three in a line. */
export function hasLine(mask: number): boolean {
  return HAS_LINE[mask] === 1;
}

/** The places that would each give a mask a line. */
export function completions(mask: number): number {
  return COMPLETIONS[mask] ?? 0;
}

/** A mask, or another if it is empty. Unlike `||`, it has no branch for the processor to guess wrong. */
export function orElse(mask: number, other: number): number {
  return mask | (other & ((mask - 1) >> 31));
}

/** How many bits are set. */
export function count(mask: number): number {
  return COUNTS[mask] ?? 0;
}

/** The place of a mask's set bit number `n`, counting from 0. */
export function nth(mask: number, n: number): number {
  return NTH[(mask << 4) | n] ?? 0;
}

function placesIn(mask: number): number[] {
  return PLACES.filter((place) => mask & (1 << place));
}

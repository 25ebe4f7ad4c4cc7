/** Random choices that a seed fixes. */
export function chance(seed) {
  // Mulberry32, whose first numbers differ well even between neighbouring seeds.
  let state = seed;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    random,
    pick: (items) => items[Math.floor(random() * items.length)],
    between: (low, high) => low + random() * (high - low),
    /** Each order of magnitude is as likely as the next. */
    spread: (low, high) => low * (high / low) ** random(),
  };
}

const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;
const LONGEST_QUOTE = 40;

/** Makes text safe to show: whatever could steer a terminal or reorder a line becomes U+FFFD. */
export function plainText(text: string): string {
  return text.replace(UNSAFE, "\ufffd");
}

/** Quotes what somebody typed or sent, safely and briefly, for a message about it. */
export function quote(text: string): string {
  const start = [...text.slice(0, 2 * LONGEST_QUOTE)].slice(0, LONGEST_QUOTE).join("");
  return `"${plainText(start.replaceAll("\t", " "))}${start.length < text.length ? "..." : ""}"`;
}

/** A name without its case, its extra spaces and what is invisible, so that names which look alike are equal. */
export function comparableName(name: string): string {
  const visible = name.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return visible.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** A decimal digit of any script as an ASCII one: `٥` is `5`. */
export function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  // Unicode lays every script's digits out in runs of ten, starting from its zero.
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(point - before - 1))) before++;
  return String(before % 10);
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `EADDRINUSE`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** The value in some JSON, after any byte order mark; `undefined` if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

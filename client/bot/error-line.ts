/** Such as `TypeError: x` or `Main.java:5: error: ';' expected`. Source code and stack frames are indented. */
const NAMES_AN_ERROR = /^(?!\s).*(?:error|exception)(?: \[\w+\])?:|^Exception in thread /i;
const JAVA_THREAD = /^Exception in thread "[^"]*" /;

/** Picks the line of a program's stderr that best says why it crashed: the first that names an error, or else the last. */
export class ErrorLine {
  #firstError: string | undefined;
  #last: string | undefined;

  get text(): string | undefined {
    return (this.#firstError ?? this.#last)?.replace(JAVA_THREAD, "").replaceAll("\t", " ").trim();
  }

  add(line: string): void {
    if (line.trim() !== "") this.#last = line;
    if (this.#firstError === undefined && NAMES_AN_ERROR.test(line)) this.#firstError = line;
  }

  /** Forgets the lines so far. */
  clear(): void {
    this.#firstError = this.#last = undefined;
  }
}

/** The characters that the screen is drawn with. */
export interface Glyphs {
  readonly X: readonly string[];
  readonly O: readonly string[];
  readonly across: string;
  readonly down: string;
  readonly cross: string;
  /** The cursor's corners: the top pair, then the bottom pair. */
  readonly corners: readonly [string, string, string, string];
  readonly free: string;
  readonly pointer: string;
  readonly less: string;
  readonly more: string;
  readonly above: string;
  readonly below: string;
  readonly arrows: string;
  readonly upDown: string;
  readonly leftRight: string;
}

const UNICODE: Glyphs = {
  X: ["▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄"],
  O: ["▄█▀▀▀█▄", "██   ██", "▀█▄▄▄█▀"],
  across: "─",
  down: "│",
  cross: "┼",
  corners: ["┏━", "━┓", "┗━", "━┛"],
  free: "·",
  pointer: "▸",
  less: "‹",
  more: "›",
  above: "↑",
  below: "↓",
  arrows: "←↑↓→",
  upDown: "↑↓",
  leftRight: "←→",
};

const ASCII: Glyphs = {
  X: ["##   ##", "  ###  ", "##   ##"],
  O: [" ##### ", "##   ##", " ##### "],
  across: "-",
  down: "|",
  cross: "+",
  corners: ["+-", "-+", "+-", "-+"],
  free: ".",
  pointer: ">",
  less: "<",
  more: ">",
  above: "^",
  below: "v",
  arrows: "arrows",
  upDown: "j/k",
  leftRight: "h/l",
};

/** The glyphs that a display can show. */
export function glyphsFor({ unicode }: { unicode: boolean }): Glyphs {
  return unicode ? UNICODE : ASCII;
}

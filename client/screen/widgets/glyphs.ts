/** Both symbols, drawn in several rows. */
export interface Symbols {
  readonly X: readonly string[];
  readonly O: readonly string[];
}

/** The characters of a frame. `top` and `bottom` are each a left corner and a right one. */
interface Box {
  readonly top: string;
  readonly bottom: string;
  readonly across: string;
  readonly down: string;
}

/** The characters that the screen is drawn with. */
export interface Glyphs extends Symbols {
  /** The symbols in five columns rather than seven. */
  readonly narrow: Symbols;
  /** The symbols in five rows rather than three. */
  readonly large: Symbols;
  readonly lightBox: Box;
  readonly heavyBox: Box;
  readonly shade: string;
  readonly across: string;
  readonly down: string;
  readonly cross: string;
  /** The cursor's corners: the top pair, then the bottom pair. */
  readonly corners: readonly [string, string, string, string];
  readonly free: string;
  /** A free cell of the one small board that is due. */
  readonly playable: string;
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
  narrow: { X: ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"], O: ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"] },
  large: {
    X: ["▀██▄   ▄██▀", "  ▀██▄██▀  ", "    ███    ", "  ▄██▀██▄  ", "▄██▀   ▀██▄"],
    O: [" ▄██▀▀▀██▄ ", "██▀     ▀██", "██       ██", "██▄     ▄██", " ▀██▄▄▄██▀ "],
  },
  lightBox: { top: "┌┐", bottom: "└┘", across: "─", down: "│" },
  heavyBox: { top: "┏┓", bottom: "┗┛", across: "━", down: "┃" },
  shade: "░",
  across: "─",
  down: "│",
  cross: "┼",
  corners: ["┏━", "━┓", "┗━", "━┛"],
  free: "·",
  playable: "▪",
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
  narrow: { X: ["#   #", "  #  ", "#   #"], O: [" ### ", "#   #", " ### "] },
  large: {
    X: ["###     ###", "  ### ###  ", "    ###    ", "  ### ###  ", "###     ###"],
    O: ["  #######  ", "###     ###", "##       ##", "###     ###", "  #######  "],
  },
  lightBox: { top: "++", bottom: "++", across: "-", down: "|" },
  heavyBox: { top: "##", bottom: "##", across: "=", down: "#" },
  shade: "/",
  across: "-",
  down: "|",
  cross: "+",
  corners: ["+-", "-+", "+-", "-+"],
  free: ".",
  playable: "_",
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

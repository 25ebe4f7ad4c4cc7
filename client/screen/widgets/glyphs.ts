import type { Display } from "./layout.js";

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
  /** The symbols in seven rows. */
  readonly huge: Symbols;
  /** The symbols for a cell of three rows, clear of its edges. */
  readonly small: Symbols;
  /** Whether backgrounds pick out the cursor, the last move and a win. Otherwise brackets and asterisks do. */
  readonly hasTints: boolean;
  /** A thin line through a win, in each direction. */
  readonly strikes: Readonly<Record<"across" | "down" | "falling" | "rising", string>>;
  /** A free cell that is pointed out as dangerous. */
  readonly danger: string;
  readonly lightBox: Box;
  readonly heavyBox: Box;
  readonly shade: string;
  /** In a graph: a proved result, and an estimate at each height within a row, from the top. */
  readonly proved: string;
  readonly estimates: string;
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
  huge: {
    X: [
      "▀██▄       ▄██▀",
      "  ▀██▄   ▄██▀  ",
      "    ▀██▄██▀    ",
      "      ███      ",
      "    ▄██▀██▄    ",
      "  ▄██▀   ▀██▄  ",
      "▄██▀       ▀██▄",
    ],
    O: [
      "   ▄▄█████▄▄   ",
      " ▄██▀     ▀██▄ ",
      "▄██         ██▄",
      "██           ██",
      "▀██         ██▀",
      " ▀██▄     ▄██▀ ",
      "   ▀▀█████▀▀   ",
    ],
  },
  small: { X: ["▄▖ ▗▄", " ▐█▌ ", "▀▘ ▝▀"], O: ["▗▄▄▄▖", "█   █", "▝▀▀▀▘"] },
  hasTints: true,
  strikes: { across: "━", down: "┃", falling: "╲", rising: "╱" },
  danger: "▲",
  lightBox: { top: "┌┐", bottom: "└┘", across: "─", down: "│" },
  heavyBox: { top: "┏┓", bottom: "┗┛", across: "━", down: "┃" },
  shade: "░",
  proved: "█",
  estimates: "⠉⠒⠤⣀",
  across: "─",
  down: "│",
  cross: "┼",
  corners: ["┏━", "━┓", "┗━", "━┛"],
  free: "·",
  playable: "•",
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
  huge: {
    X: [
      "###         ###",
      "  ###     ###  ",
      "    ### ###    ",
      "      ###      ",
      "    ### ###    ",
      "  ###     ###  ",
      "###         ###",
    ],
    O: [
      "    #######    ",
      "  ###     ###  ",
      " ##         ## ",
      "##           ##",
      " ##         ## ",
      "  ###     ###  ",
      "    #######    ",
    ],
  },
  small: { X: ["     ", "  X  ", "     "], O: ["     ", "  O  ", "     "] },
  hasTints: false,
  strikes: { across: "=", down: "!", falling: "\\", rising: "/" },
  danger: "?",
  lightBox: { top: "++", bottom: "++", across: "-", down: "|" },
  heavyBox: { top: "##", bottom: "##", across: "=", down: "#" },
  shade: "/",
  proved: "#",
  estimates: "*",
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

const COLOURLESS: Glyphs = { ...UNICODE, hasTints: false };

/** The glyphs that a display can show. */
export function glyphsFor({ unicode, colours }: Pick<Display, "unicode" | "colours">): Glyphs {
  if (!unicode) return ASCII;
  return colours === 0 ? COLOURLESS : UNICODE;
}

import type { Display } from "./layout.js";

/** Both symbols, drawn in several rows. */
export type Symbols = Readonly<Record<"X" | "O", readonly string[]>>;

/** The characters that the screen is drawn with. `X` and `O` are the symbols in three rows of seven columns. */
export type Glyphs = Readonly<typeof UNICODE>;

const UNICODE = {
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
  /** For a cell of three rows, clear of its edges. */
  small: { X: ["▄▖ ▗▄", " ▐█▌ ", "▀▘ ▝▀"], O: ["▗▄▄▄▖", "█   █", "▝▀▀▀▘"] },
  /** Whether backgrounds pick out the cursor, the last move and a win. Otherwise brackets and asterisks do. */
  hasTints: true,
  /** A free cell that is pointed out as dangerous. */
  danger: "▲",
  /** `top` and `bottom` are each a left corner and a right one. */
  lightBox: { top: "┌┐", bottom: "└┘", across: "─", down: "│" },
  heavyBox: { top: "┏┓", bottom: "┗┛", across: "━", down: "┃" },
  shade: "░",
  /** In a graph: a proved result, and an estimate at each height within a row, from the top. */
  proved: "█",
  estimates: "⠉⠒⠤⣀",
  across: "─",
  down: "│",
  cross: "┼",
  /** The cursor's corners: the top pair, then the bottom pair. */
  corners: ["┏━", "━┓", "┗━", "━┛"],
  free: "·",
  /** A free cell of the one small board that is due. */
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
  large: inHashes(UNICODE.large),
  huge: inHashes(UNICODE.huge),
  small: { X: ["     ", "  X  ", "     "], O: ["     ", "  O  ", "     "] },
  hasTints: false,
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

function inHashes({ X, O }: Symbols): { X: string[]; O: string[] } {
  const hashed = (row: string): string => row.replace(/\S/g, "#");
  return { X: X.map(hashed), O: O.map(hashed) };
}

const COLOURLESS: Glyphs = { ...UNICODE, hasTints: false };

/** The glyphs that a display can show. */
export function glyphsFor({ unicode, colours }: Pick<Display, "unicode" | "colours">): Glyphs {
  if (!unicode) return ASCII;
  return colours === 0 ? COLOURLESS : UNICODE;
}

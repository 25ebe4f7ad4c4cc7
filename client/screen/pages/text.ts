// Pages of text to read, and the chief of them: the rules and the keys.
import { RULES, type Topic } from "../../text/choices.js";
import type { App } from "../app.js";
import { openHome, openPage } from "../navigation.js";
import { frame, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centre, gap, type Input, type Row, span, wrap } from "../widgets/layout.js";
import { selectionAfter } from "../widgets/list.js";

const TEXT_WIDTH = 70;
const KEY_WIDTH = 8;
const PAGING = new Map(Object.entries({ left: "pageup", right: "pagedown", enter: "pagedown" }));
const KEYS: Record<string, readonly KeyHint[]> = {
  "Keys in a game": [
    ["arrows", "Move the cursor. So do h, j, k and l."],
    ["enter", "Play there. So does Space, or a click."],
    ["b2", "Type a cell's letter and number to go there, then press Enter."],
    ["1 to 9", "Play that cell of 3x3, or of Ultimate's small board."],
    ["?", "Get a hint. Not against a friend or in a quick match."],
    ["u", "Take back your move, in the same games."],
    ["r", "Resign. Once the game is over, replay it with a coach."],
    ["esc", "Go home. Your seat in a game is kept."],
  ],
  "Other keys": [
    ["r", "At home, go back to your latest unfinished game."],
    ["home", "In a replay, go to the start. End goes to the last move."],
    ["s", "While you wait for a friend, get a link that a phone can open."],
    ["q", "Quit. Your seat is kept."],
    ["ctrl-l", "Draw the screen again."],
  ],
};

/** Shows the rules and the keys. */
export function openHelp(app: App): void {
  const rows = (width: number): Row[] =>
    [
      ...RULES.map((topic) => topicRows(topic, width, glyphsFor(app.display).free)),
      ...Object.entries(KEYS).map(([heading, keys]) => [[span(heading, "good", "bold")], ...keyRows(keys, width)]),
    ].flatMap((section, index) => (index > 0 ? [[], ...section] : section));
  openText(app, "rules", rows, () => openHome(app));
}

/** Shows text to read. Up and down scroll by a row, and other keys by a page. */
export function openText(app: App, title: string, rowsFor: (width: number) => Row[], goBack: () => void): void {
  let scrolledTo = 0;
  const measure = () => {
    const width = innerWidth(app.display);
    const rows = centre(rowsFor(Math.min(TEXT_WIDTH, width)), width);
    // The frame takes three rows, and leaves some blank in a window that can spare them.
    const height = app.display.height - (app.display.height >= 24 ? 7 : 3);
    const lastTop = Math.max(0, rows.length - height);
    return { rows, top: Math.min(scrolledTo, lastTop), lastTop, height };
  };
  const update = ({ key = "" }: Input): void => {
    const { top, lastTop, height } = measure();
    scrolledTo = selectionAfter({ key: PAGING.get(key) ?? key }, top, lastTop + 1, height - 1);
    if (key === "escape" || key === "?") goBack();
  };
  const view = (): Row[] => {
    const glyphs = glyphsFor(app.display);
    const { rows, top, lastTop, height } = measure();
    const more = [top > 0 ? glyphs.above : "", top < lastTop ? glyphs.below : ""].join("");
    return frame(app, {
      corner: [span(title, "bold")],
      message: [more ? [span(`${more} more`, "dim")] : []],
      footer: { messageRows: 1, keyRows: 1 },
      keys: [
        lastTop > 0 && !isNarrow(app.display) && [glyphs.upDown, "scroll"],
        top < lastTop && ["enter", "more"],
        ["esc", "back"],
      ],
      body: () => rows.slice(top, top + height),
    });
  };
  openPage(app, { type: "text", update, view });
}

function topicRows({ heading, paragraphs, picture = [] }: Topic, width: number, free: string): Row[] {
  const drawn = picture.map((line) => [
    gap(4),
    ...[...line].map((mark) =>
      mark === "X" || mark === "O" ? span(mark, mark, "bold") : span(mark.replace(".", free), "dim"),
    ),
  ]);
  return [[span(heading, "good", "bold")], ...paragraphs.flatMap((text) => wrap(text, width)), ...drawn];
}

function keyRows(keys: readonly KeyHint[], width: number): Row[] {
  return keys.flatMap(([key, does]) =>
    wrap(does, width - KEY_WIDTH).map((row, y) => [span((y === 0 ? key : "").padEnd(KEY_WIDTH), "bold"), ...row]),
  );
}

import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { InputDecoder, plainKey } from "../../client/terminal/keys.js";
import { RawTerminal } from "../../client/terminal/raw-terminal.js";
import { fakeSystem } from "../support/emulator.js";

const nameOf = (input) => input.key ?? (input.type === "paste" ? `<${input.text}>` : `${input.x},${input.y}`);
const escaped = (sequences) => sequences.split(" ").map((sequence) => `\x1b${sequence}`);
const bracketed = (text) => `\x1b[200~${text}\x1b[201~`;

/** What some chunks come to, once nothing more follows. */
function decode(...chunks) {
  const decoder = new InputDecoder();
  return [...chunks.flatMap((chunk) => decoder.read(chunk)), ...decoder.flush()].map(nameOf);
}

describe("keys", () => {
  test("keys, arrows in both modes, a click and the wheel are told apart in one chunk", () => {
    const chunk = "李\x1b[A\x1bOB\x1b[1;5C\r\n\x1b[<0;12;5M\x1b[<0;12;5m\x1b[<65;1;1M\x03";
    expect(decode(chunk)).toEqual(["李", "up", "down", "right", "enter", "11,4", "down", "ctrl-c"]);
  });

  test.each([
    ["home", "[H OH [1~ [7~ [1;2H [1;5H [1;5~"],
    ["end", "[F OF [4~ [8~ [1;5F"],
    ["pageup", "[5~ [5;2~"],
    ["pagedown", "[6~ [6;5~"],
    ["up", "[A OA [1;2A [1;129A O5A O1;5A"],
    ["enter", "OM"],
    ["0", "Op"],
    ["5", "Ou"],
    ["9", "Oy"],
  ])("%s is read in each of its forms, whole or a character at a time", (key, sequences) => {
    for (const sequence of escaped(sequences)) {
      expect([sequence, decode(sequence), decode(...sequence)]).toEqual([sequence, [key], [key]]);
    }
  });

  test.each([
    ["Alt", "b q 5 \r \x7f é 😀 \x1b[A \x1bOA \x1b[5~ [1;3A [1;9D [3;3~ [113;3u [27;3;113~"],
    ["function keys", "OP O2Q [15~ [11^ [23$ [[A [[E [1;2P [2~ [E [G [57376u"],
    ["other buttons and old-style mouse reports", "[<2;5;5M [M!5q"],
    ["focus reports and released keys", "[I [O [113;1:3u [1;1:3A"],
    ["replies", "[?1;2c [>0;9;1c [12;5R [?2004;1$y [?1u ]11;rgb:1/2/3\x07 ]10;ry\x1b\\ P1$r5q\x1b\\ _Gi=1\x1b\\"],
    ["nonsense", "[201~ [99999999u [55296u [27;5~ [u"],
  ])("%s press no key, and leave nothing over", (_, sequences) => {
    for (const sequence of escaped(sequences)) {
      expect([sequence, decode(`${sequence}5`), decode(...sequence, "5")]).toEqual([sequence, ["5"], ["5"]]);
    }
  });

  test("a lone ESC is Escape only when nothing follows, and an unfinished sequence is nothing", () => {
    expect(new InputDecoder().read("\x1b")).toEqual([]);
    expect(decode("\x1b")).toEqual(["escape"]);
    for (const start of escaped("[ O ] P \x1b [<0;1 ]11;rgb")) expect(decode(start)).toEqual([]);
  });

  test("Ctrl-C quits after anything at all", () => {
    const piece = fc.constantFrom(..."\x1b[]OPM;15~u\r\x07\\a", "\x1b[200~", "\x1b[201~");
    const chunks = fc.array(fc.string({ unit: piece }));
    fc.assert(fc.property(chunks, (each) => void expect(decode(...each, "\x03").at(-1)).toBe("ctrl-c")));
  });

  test("what input methods send is folded to plain keys", () => {
    expect([..."５ｑＲ？\u3000٥۵५๕𝟓"].map(plainKey).join("")).toBe("5qR? 55555");
    for (const key of ["enter", "q", "李", "é", "²"]) expect(plainKey(key)).toBe(key);
  });
});

describe("a bracketed paste", () => {
  test("is text, wherever it is cut and whatever it holds", () => {
    const sent = `5${bracketed("ry\r\n\x1b[A\x1b[31mq\x1a")}2`;
    for (let cut = 1; cut < sent.length; cut++) {
      expect(decode(sent.slice(0, cut), sent.slice(cut))).toEqual(["5", "<ry\nq>", "2"]);
    }
    expect(decode(...sent)).toEqual(["5", "<ry\nq>", "2"]);
    expect(decode(bracketed("r\x03y"))).toEqual(["<ry>"]);
    expect(decode(`\x1b${bracketed("ry")}`)).toEqual(["<ry>"]);
  });

  test("is cut short if it is huge", () => {
    const chunks = Array(100).fill("ry".repeat(30_000));
    expect(decode("\x1b[200~", ...chunks, "\x1b[201~5")).toEqual([`<${"ry".repeat(2048)}>`, "5"]);
  });

  test("is asked for while the terminal is open, and ends after a silence if its end is lost", () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const [writes, inputs] = [[], []];
    const system = fakeSystem((text, done) => done(null, writes.push(text)));
    const terminal = new RawTerminal(system, { input: (input) => inputs.push(nameOf(input)) });
    terminal.open();
    for (const chunk of ["\x1b[200~", "r", "y"]) {
      system.stdin.emit("data", chunk);
      vi.advanceTimersByTime(1500);
    }
    vi.advanceTimersByTime(500);
    system.stdin.emit("data", "5");
    terminal.close();
    expect(inputs).toEqual(["<ry>", "5"]);
    expect(writes).toEqual([expect.stringContaining("\x1b[?2004h"), expect.stringContaining("\x1b[?2004l")]);
  });
});

describe("characters that come together", () => {
  test.each([
    "every time",
    "every time\n",
    "\nevery time",
    "ok",
    "hurry up",
    "jury",
    "https://example.org/r/K7QX2M",
    "tictactoe join K7QX2M --server example.org",
    "K7QH2M",
    "3.14",
    "2024",
    "555 1234",
    "5\nry\nand so on\n",
    "Grace\n",
    "李明",
  ])("are a paste if they are %j", (text) => {
    expect(decode(text.replaceAll("\n", "\r"))).toEqual([`<${text}>`]);
  });

  test.each([
    "528y52",
    "ry",
    "RY",
    "ryyq",
    "jjj\r",
    "hjkl\rry",
    "\rk 8",
    "uu5",
    "?\r",
    "mmp",
    "５２",
    "x\r",
    "b2",
    "h12\r",
  ])("are keys if they are %j", (text) =>
    expect(decode(text)).toEqual([...text].map((char) => (char === "\r" ? "enter" : char))),
  );

  test("may open a prompt and answer it", () => {
    expect(decode("jj\rGrace\r")).toEqual(["j", "j", "enter", "<Grace\n>"]);
    expect(decode("\x1b[B\rGrace\r")).toEqual(["down", "enter", "<Grace\n>"]);
  });

  test("are not keys if they are the end of a long paste", () => {
    const text = "every time ".repeat(93);
    expect(decode(text, "ry")).toEqual([`<${text}>`]);
  });
});

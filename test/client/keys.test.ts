import { expect, test } from "vitest";
import { decodeInput } from "../../client/terminal/keys.js";

const named = ({ inputs }) => inputs.map((input) => input.key ?? `${input.x},${input.y}`);

test("keys, arrows in both modes, a click and the wheel are told apart in one chunk", () => {
  const chunk = "a李\x1b[A\x1bOB\x1b[1;5C\r\n\x1b[<0;12;5M\x1b[<0;12;5m\x1b[<65;1;1M\x03";
  expect(named(decodeInput(chunk))).toEqual(["a", "李", "up", "down", "right", "enter", "11,4", "down", "ctrl-c"]);
});

test("other buttons, old-style mouse reports and unknown sequences press no key", () => {
  expect(named(decodeInput("\x1b[<2;5;5M\x1b[M 5q\x1b[15~\x1bOP\x00"))).toEqual([]);
});

test("a sequence that is split anywhere waits for its end, and a lone ESC is Escape only when nothing follows", () => {
  const report = "\x1b[<0;12;5M";
  for (let cut = 1; cut < report.length; cut++) {
    expect(decodeInput(report.slice(0, cut))).toEqual({ inputs: [], rest: report.slice(0, cut) });
  }
  expect(named(decodeInput("\x1b", true))).toEqual(["escape"]);
  expect(decodeInput("\x1b[<0;1", true)).toEqual({ inputs: [], rest: "" });
});

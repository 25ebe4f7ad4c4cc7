import { expect, test } from "vitest";
import { ErrorLine } from "../../client/bot/program.js";

test.each([
  [
    "KeyError: 'x'",
    "Traceback (most recent call last):\n  File \"a.py\", line 2\n    log('error: ' + t['x'])\nKeyError: 'x'",
  ],
  ["Error: oops", "/a.js:1\nthrow new Error('oops')\n^\n\nError: oops\n    at main (/a.js:1:7)\n\nNode.js v24.0.0"],
  [
    "A.java:5: error: ';' expected",
    "A.java:5: error: ';' expected\n  int a\n       ^\n1 error\nerror: compilation failed",
  ],
  [
    "java.util.InputMismatchException",
    'thinking\nException in thread "main" java.util.InputMismatchException\n\tat A.main',
  ],
  ["sh: 1: pyton: not found", "sh: 1: pyton: not found\n"],
  [undefined, "\n"],
])("%s is what a crash keeps of its stderr", (expected, stderr) => {
  const errorLine = new ErrorLine();
  for (const line of stderr.split("\n")) errorLine.add(line);
  expect(errorLine.text).toBe(expected);
});

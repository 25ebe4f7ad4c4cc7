import { TestRunner } from "vitest";

/** Skips the running test on Windows, saying what it needs: signals, file modes or a shell, for instance. */
export function needsPosix(what) {
  if (process.platform === "win32") TestRunner.getCurrentTest().context.skip(`It needs POSIX, for ${what}.`);
}

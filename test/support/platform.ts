import { TestRunner } from "vitest";

/** Whether there are signals, file modes and `sh`. */
export const IS_POSIX = process.platform !== "win32";

/** Skips the running test on Windows, saying what it needs. */
export function needsPosix(what) {
  if (!IS_POSIX) TestRunner.getCurrentTest().context.skip(`It needs POSIX, for ${what}.`);
}

/** Whether there are signals, file modes and `sh`. Windows has none, so tests that need them are skipped there. */
export const IS_POSIX = process.platform !== "win32";

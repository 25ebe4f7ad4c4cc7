import { spawnSync } from "node:child_process";

/** Whether a program that some tests need is installed. Under CI a missing one is a failure, not a skip. */
export function hasProgram(name, versionFlag) {
  if (!spawnSync(name, [versionFlag]).error) return true;
  if (process.env.TEST_NO_SKIPS) throw new Error(`${name} is not installed, and TEST_NO_SKIPS allows no skip.`);
  return false;
}

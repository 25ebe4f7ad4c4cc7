import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./folders.js";

/** The last release of each earlier format of the stores, with the file in `entry/dist` that runs it unbundled. */
export const RELEASES = [
  { format: 1, commit: "fb1bb4a90c025bf071be07bd43fb9fef8b0d9e18", main: "tictactoe.js" },
  { format: 2, commit: "eae702121fb3de6835335d356b8f73297444a60e", main: "main.js" },
];
const WORKSPACES = ["shared", "server", "client"];

/** Whether this clone has a released commit. Under CI, or with TEST_NO_SKIPS, its absence is a failure. */
export function hasRelease(commit) {
  if (spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`], { cwd: ROOT }).status === 0) return true;
  const problem = `the commit ${commit.slice(0, 7)} is not in this clone (git fetch --unshallow)`;
  if (process.env.CI || process.env.TEST_NO_SKIPS) throw new Error(`No skip is allowed, and ${problem}.`);
  console.log(`Skipped the tests against the released version: ${problem}.`);
  return false;
}

/**
 * Builds a released commit, once, and returns the folder of its entry points. It is kept under node_modules, where
 * it finds this checkout's third-party packages, and where the test runner does not redirect its imports.
 */
export function buildRelease(commit) {
  const folder = path.join(ROOT, "node_modules/.cache", `release-${commit}`);
  if (!fs.existsSync(folder)) {
    fs.mkdirSync(path.dirname(folder), { recursive: true });
    const building = fs.mkdtempSync(`${folder}-`);
    try {
      buildInto(building, commit);
      fs.renameSync(building, folder);
    } catch (error) {
      fs.rmSync(building, { recursive: true, force: true });
      // Another test file may have finished the same build first.
      if (!fs.existsSync(folder)) throw error;
    }
  }
  return path.join(folder, "entry/dist");
}

function buildInto(folder, commit) {
  const files = [...WORKSPACES, "entry", "package.json", "tsconfig.json", "tsconfig.base.json"];
  const archive = execFileSync("git", ["archive", commit, ...files], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-f", "-"], { cwd: folder, input: archive });
  // These links are nearer than the checkout's own, so the released packages import each other.
  const scope = path.join(folder, "node_modules/@tictactoe");
  fs.mkdirSync(scope, { recursive: true });
  for (const name of WORKSPACES) fs.symlinkSync(`../../${name}`, path.join(scope, name), "dir");
  const tsc = path.join(ROOT, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-b", "--noCheck"], { cwd: folder, encoding: "utf8" });
}

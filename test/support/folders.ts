import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = path.resolve(import.meta.dirname, "../..");

/** An empty folder that goes when the test ends. */
export function scratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

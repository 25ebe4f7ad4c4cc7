#!/usr/bin/env node
// The command that npm installs. It is not compiled, because npm links only a file that exists, and npm 12 does not
// build a clone on `npm install --global .`. So a clone that has never been built is built here, once.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const BUILD = "npm ci --include=dev --ignore-scripts && npm run build";
const program = new URL("../entry/dist/tictactoe.js", import.meta.url);

if (!existsSync(program)) {
  const { spawnSync } = await import("node:child_process");
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  console.error(`tictactoe: Building ${cwd} for its first run, with: ${BUILD}`);
  // Stdin and stdout are left for the command.
  if (spawnSync(BUILD, { cwd, shell: true, stdio: ["ignore", 2, 2] }).status !== 0) {
    console.error(`tictactoe: The build failed. Mend what npm reports above, then run npm ci in ${cwd}`);
    process.exit(1);
  }
}
await import(program.href);

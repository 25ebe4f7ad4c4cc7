import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { hasProgram } from "./programs.js";

const NEEDS = [
  [REDIS_SERVER, "--version", "the Redis store and the cluster", "apt install redis-server, or brew install redis"],
  ["tmux", "-V", "the full screen in a real terminal", "apt install tmux, or brew install tmux"],
  ["openssl", "version", "certificates", "apt install openssl, or brew install openssl"],
  ["nginx", "-v", "TLS behind a proxy", "apt install nginx, or brew install nginx"],
  ["chromium", "--version", "the client in a browser", "apt install chromium"],
  ["python3", "--version", "the docs' Python bot", "apt install python3, or brew install python"],
  ["ip", "-V", "sharing on a network", "Linux only, as root: apt install iproute2"],
  ["cc", "--version", "a power cut", "Linux only: apt install gcc"],
  ["prlimit", "--version", "a full disk", "Linux only: apt install util-linux"],
];

/** Says, under the summary, what was skipped and how to have it run. */
export default function announceSkips() {
  const missing = NEEDS.filter(([name, flag]) => !hasProgram(name, flag));
  return () => {
    if (process.platform === "win32")
      console.log("Skipped the tests that need POSIX signals, file modes or sh. WSL runs them.");
    for (const [name, , what, how] of missing) console.log(`Skipped the tests of ${what}: they need ${name} (${how}).`);
  };
}

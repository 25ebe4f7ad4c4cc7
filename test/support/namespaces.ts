// Computers of the test's own: network namespaces, which can reach nothing but each other.
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { COMMAND, start } from "./command.js";
import { scratch } from "./folders.js";
import { hasProgram } from "./programs.js";

const uniqueName = () => `tictactoe-${randomUUID().slice(0, 8)}`;

/** Whether this user may make network namespaces. Under CI it is a failure if not. */
export function canMakeNamespaces() {
  if (!hasProgram("ip", "-V")) return false;
  const name = uniqueName();
  const { status, stderr } = spawnSync("ip", ["netns", "add", name]);
  if (status === 0) execFileSync("ip", ["netns", "delete", name]);
  else if (process.env.TEST_NO_SKIPS) throw new Error(`TEST_NO_SKIPS allows no skip, but ip netns failed: ${stderr}`);
  return status === 0;
}

/** A computer with only loopback, and a data folder. It is removed when the test ends. */
export function computer() {
  const name = uniqueName();
  const env = { PATH: process.env.PATH, TICTACTOE_HOME: scratch() };
  execFileSync("ip", ["netns", "add", name]);
  onTestFinished(() => execFileSync("ip", ["netns", "delete", name]));
  const ip = (...args) => execFileSync("ip", ["-n", name, ...args], { encoding: "utf8" });
  ip("link", "set", "lo", "up");
  const tictactoe = (...args) => start("ip", ["netns", "exec", name, process.execPath, COMMAND, ...args], { env });
  return { name, ip, tictactoe };
}

/** Joins two computers by an interface of one name on each, with the addresses `prefix.1` and `prefix.2`. */
export async function connect(first, second, device, prefix) {
  first.ip("link", "add", device, "type", "veth", "peer", "name", device, "netns", second.name);
  for (const [index, { ip }] of [first, second].entries()) {
    ip("address", "add", `${prefix}.${index + 1}/24`, "dev", device);
    ip("link", "set", device, "up");
  }
  // Node lists an interface only once the kernel has noticed its carrier.
  for (const { ip } of [first, second]) await expect.poll(() => ip("link", "show", device)).toMatch(/state UP/);
}

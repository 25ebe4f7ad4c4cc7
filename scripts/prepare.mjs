// npm's `prepare` step: builds dist/, in a checkout or in the clone that `npm install git+…` makes.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const { env } = process;
const node = (...args) => execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2] });

// npm leaks --global into the install that it runs in its temporary clone. That skips
// devDependencies, and replaces the half-installed package with a link to the clone.
function undoLinkToClone() {
  const lib = process.platform === "win32" ? "" : "lib";
  const modules = path.join(env.npm_config_global_prefix, lib, "node_modules");
  const link = path.join(modules, env.npm_package_name);
  if (!fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (fs.realpathSync(link) !== fs.realpathSync(".")) return;
  const setAside = fs.readdirSync(modules).filter((name) => name.startsWith(`.${env.npm_package_name}-`));
  fs.unlinkSync(link);
  if (setAside.length === 1) fs.renameSync(path.join(modules, setAside[0]), link);
  else fs.mkdirSync(link);
}

if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true") undoLinkToClone();
if (!fs.existsSync("node_modules/typescript")) {
  node(env.npm_execpath, "ci", "--global=false", "--prefix", process.cwd(), "--include=dev", "--ignore-scripts");
}
node("node_modules/typescript/bin/tsc", "-b");
node("scripts/build-page.mjs");
node("scripts/build-command.mjs");

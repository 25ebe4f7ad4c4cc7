import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./folders.js";

/** A file of the manual. */
export function doc(name) {
  return fs.readFileSync(path.join(ROOT, "docs", name), "utf8");
}

/** A page's block of code in a language: the first, unless `index` says otherwise. */
export function example(name, language, index = 0) {
  return doc(name).split(`\`\`\`${language}\n`)[index + 1].split("```")[0];
}

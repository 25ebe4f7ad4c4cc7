import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./folders.js";

/** A file of the manual. */
export function doc(name) {
  return fs.readFileSync(path.join(ROOT, "docs", name), "utf8");
}

/** A page's first block of code in a language. */
export function example(name, language) {
  return doc(name).split(`\`\`\`${language}\n`)[1].split("```")[0];
}

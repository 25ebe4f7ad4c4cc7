// Plants every import between two folders in a scratch project, and checks which of them the linter refuses.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/folders.js";

/** From the top. Folders in one row may not import each other. */
const LAYERS = {
  server: "commands gateway admin tournaments rooms clocks core store computer support"
    .split(" ")
    .map((name) => [name]),
  client: [
    ["commands"],
    ["screen", "line", "bot", "web"],
    ["terminal", "identity"],
    ["text"],
    ["view-models"],
    ["api"],
  ],
  shared: [["protocol"], ["rules"]],
};
const FOLDERS = Object.entries(LAYERS).flatMap(([side, rows]) =>
  rows.flatMap((row, depth) => row.map((name) => ({ side, name, depth, path: `${side}/${name}` }))),
);

/** The names of the files that break one of the rules. */
function refused(files) {
  const project = scratch();
  fs.copyFileSync(path.join(ROOT, "biome.json"), path.join(project, "biome.json"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(project, name)), { recursive: true });
    fs.writeFileSync(path.join(project, name), text);
  }
  const biome = path.join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });
  return Object.keys(files).filter((name) =>
    new RegExp(`^::error .*no(Restricted|Nodejs|ImportCycles).*${name},`, "m").test(stdout),
  );
}

test("a folder imports only from those below it, and from shared", () => {
  const files = {};
  const forbidden = [];
  for (const from of FOLDERS) {
    for (const to of [...FOLDERS, { side: "entry", path: "entry" }].filter((each) => each !== from)) {
      const name = `${from.path}/to-${to.path.replace("/", "-")}.ts`;
      const source = from.side === to.side ? `../${to.name}` : `../../${to.path}`;
      files[name] = `export type { A } from "${source}/a.js";\n`;
      const needsNode = from.name === "web" && ["terminal", "identity"].includes(to.name);
      if (needsNode || (from.side === to.side ? to.depth <= from.depth : to.side !== "shared")) forbidden.push(name);
    }
  }
  expect(refused(files)).toEqual(forbidden);
});

test.each(["export const a = process.env;", 'export { env } from "node:process";'])(
  "only the commands may write: %s",
  (text) => {
    const files = Object.fromEntries(FOLDERS.map((folder) => [`${folder.path}/a.ts`, text]));
    expect(refused(files)).toEqual(Object.keys(files).filter((name) => !name.includes("commands")));
  },
);

test.each(["server/core", "client/screen", "client/web"])(
  "files of %s may not import each other in a circle, even for types",
  (folder) => {
    const importing = (other) => `import type { A as B } from "./${other}.js";\nexport type A = B[];\n`;
    const [a, b, c] = ["a", "b", "c"].map((name) => `${folder}/${name}.ts`);
    expect(refused({ [a]: importing("b"), [b]: importing("a"), [c]: importing("a") })).toEqual([a, b]);
  },
);

test("what runs in a browser imports nothing of Node's", () => {
  const names = ["client/api", "client/view-models", "client/text", "client/web", "shared/rules"].map(
    (each) => `${each}/a.ts`,
  );
  expect(refused(Object.fromEntries(names.map((name) => [name, 'export * from "node:fs";'])))).toEqual(names);
});

import { expect } from "vitest";

/** The names of the files that the page's HTML links to. */
export function linkedFiles(html) {
  return [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
}

/** Checks that a server gives a browser the page, and every file that it links to. */
export async function expectPage(url) {
  const html = await (await fetch(url, { headers: { accept: "text/html" } })).text();
  const types = [];
  for (const name of linkedFiles(html)) {
    const response = await fetch(new URL(name, url));
    expect(await response.text()).not.toBe("");
    types.push(response.headers.get("content-type").split(";")[0]);
  }
  expect(new Set(types)).toEqual(new Set(["image/svg+xml", "text/css", "text/javascript"]));
}

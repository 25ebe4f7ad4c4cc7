import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
/** Checks what a page shows: no serious finding from axe-core in either colour scheme, and no sideways scrolling. */
export async function expectAccessible(page: Page, shown: string): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(findings, `${shown}, ${colorScheme}`).toEqual([]);
  }
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), shown).toBe(page.viewportSize().width);
}

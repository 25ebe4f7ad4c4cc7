import fc from "fast-check";
import { expect, test } from "vitest";
import { RecencyMap } from "../../server/support/recency-map.js";

test("it reads, from either end, as a Map does whose keys are deleted before they are set", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.option(fc.nat())));
  const agrees = (changes) => {
    const [map, model] = [new RecencyMap(), new Map()];
    for (const [key, value] of changes) {
      model.delete(key);
      if (value === null) map.delete(key);
      else for (const each of [map, model]) each.set(key, value);
    }
    expect([...map.oldestFirst()]).toEqual([...model]);
    expect([...map.newestFirst()]).toEqual([...model].reverse());
  };
  fc.assert(fc.property(steps, agrees));
});

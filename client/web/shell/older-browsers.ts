// The few built-ins that the code uses and that Safari 15 or Firefox 115 lacks. This is loaded before all other code.

function provide(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function changedCopy<Values extends unknown[]>(change: (copy: unknown[], ...values: Values) => unknown): unknown {
  return function (this: unknown[], ...values: Values): unknown[] {
    const copy = [...this];
    change(copy, ...values);
    return copy;
  };
}

const toReversed = changedCopy((copy) => copy.reverse());
const toSorted = changedCopy((copy, compare?: () => number) => copy.sort(compare));
const toSpliced = changedCopy((copy, ...values: [number, number]) => copy.splice(...values));
const replaced = changedCopy((copy, index: number, value: unknown) => copy.splice(index, 1, value));
for (const [name, method] of Object.entries({ toReversed, toSorted, toSpliced, with: replaced })) {
  provide(Array.prototype, name, method);
}

// It is used only to measure a name. This one counts code points, so it may refuse a long name with emoji.
provide(
  Intl,
  "Segmenter",
  class {
    segment(text: string): string[] {
      return [...text];
    }
  },
);

import { options, toChildArray } from "preact";

// What the page does about old browsers, double taps and translators. This is loaded before all other code.

/** Adds one of the few built-ins that the code uses and that Safari 15 or Firefox 115 lacks. */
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

const toSorted = changedCopy((copy, compare?: () => number) => copy.sort(compare));
const toSpliced = changedCopy((copy, ...values: [number, number]) => copy.splice(...values));
const replaced = changedCopy((copy, index: number, value: unknown) => copy.splice(index, 1, value));
for (const [name, method] of Object.entries({ toSorted, toSpliced, with: replaced })) {
  provide(Array.prototype, name, method);
}

// It is used only to measure a name. This one counts code points, so it may refuse a long name with emoji.
class Segmenter {
  segment(text: string): string[] {
    return [...text];
  }
}
provide(Intl, "Segmenter", Segmenter);

const DOUBLE_TAP_MS = 500;
const CONTROLS = "a, button";

/**
 * What has just appeared under a finger takes no tap. A tap or a click is dropped if it comes soon after one on a link
 * or a button, and in its place, and something else is there now.
 */
function dropSecondTaps(): void {
  let last: { control: Element; text: string | null; box: DOMRect; time: number } | undefined;
  const onClick = (event: MouseEvent): void => {
    const { target, detail, clientX: x, clientY: y, timeStamp: time } = event;
    // A click that comes from a key has a `detail` of 0.
    if (detail === 0 || !(target instanceof Element)) return;
    const control = target.closest(CONTROLS);
    if (last && time - last.time < DOUBLE_TAP_MS) {
      const { left, right, top, bottom } = last.box;
      const isInPlace = x > left && x < right && y > top && y < bottom;
      if (isInPlace && (control !== last.control || control.textContent !== last.text)) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
    }
    last = control ? { control, text: control.textContent, box: control.getBoundingClientRect(), time } : undefined;
  };
  addEventListener("click", onClick, { capture: true });
}

/**
 * Keeps the page right while a browser translates it. A translator replaces text nodes, and Preact would go on changing
 * the old ones. So from then on an element's text is part of its key, and new text gets a new element.
 */
function allowTranslation(): void {
  // Chrome and Edge wrap what they translate in these. Other browsers change the page's language.
  const wrappers = document.getElementsByTagName("font");
  let isTranslated = false;
  const next = options.vnode;
  options.vnode = (vnode) => {
    next?.(vnode);
    if (typeof vnode.type !== "string") return;
    isTranslated ||= wrappers.length > 0 || document.documentElement.lang !== "en";
    if (!isTranslated) return;
    const texts = toChildArray(vnode.props.children).filter((child) => typeof child !== "object");
    if (texts.join("").trim()) vnode.key = `${vnode.key} ${texts.join("")}`;
  };
}

dropSecondTaps();
allowTranslation();

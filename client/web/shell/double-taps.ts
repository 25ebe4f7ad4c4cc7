const DOUBLE_TAP_MS = 500;
const CONTROLS = "a, button";

/**
 * What has just appeared under a finger takes no tap. A tap or a click is dropped if it comes soon after one on a link
 * or a button, and in its place, and something else is there now.
 */
export function dropSecondTaps(): void {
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

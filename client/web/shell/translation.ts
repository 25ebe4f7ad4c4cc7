import { options, toChildArray, type VNode } from "preact";

/** The classes of the elements that hold codes and coordinates. */
const UNTRANSLATED = ["code", "board-labels", "move-list", "replay-moves"];

/**
 * Keeps the page right while a browser translates it. A translator replaces text nodes, and Preact would go on changing
 * the old ones. So from then on an element's text is part of its key, and new text gets a new element.
 */
export function allowTranslation(): void {
  // Chrome and Edge wrap what they translate in these. Other browsers change the page's language.
  const wrappers = document.getElementsByTagName("font");
  let isTranslated = false;
  const next = options.vnode;
  options.vnode = (vnode: VNode<{ class?: string; translate?: boolean }>) => {
    next?.(vnode);
    if (typeof vnode.type !== "string") return;
    if (vnode.props.class?.split(" ").some((name) => UNTRANSLATED.includes(name))) vnode.props.translate = false;
    isTranslated ||= wrappers.length > 0 || document.documentElement.lang !== "en";
    if (!isTranslated) return;
    const texts = toChildArray(vnode.props.children).filter((child) => typeof child !== "object");
    if (texts.join("").trim()) vnode.key = `${vnode.key} ${texts.join("")}`;
  };
}

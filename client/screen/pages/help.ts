import type { PageMessage } from "../messages.js";
import { openHome } from "../navigation.js";
import type { Next, State } from "../state.js";
import type { Content } from "../widgets/frame.js";
import { wrap } from "../widgets/layout.js";

/** The rules and the keys. */
export interface HelpPage {
  readonly type: "help";
}

/** Escape goes back. */
export function updateHelp(state: State, _page: HelpPage, message: PageMessage): Next {
  return message.type === "key" && message.key === "escape" ? openHome(state) : { state };
}

/** The rules. */
export function viewHelp(_state: State, _page: HelpPage): Content {
  return { corner: [], message: [], keys: [["esc", "home"]], body: (width) => wrap("Three in a row wins.", width) };
}

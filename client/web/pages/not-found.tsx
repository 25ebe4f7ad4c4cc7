import type { JSX } from "preact";
import { Notice } from "../shell/notice.js";
import { useTitle } from "../shell/page.js";

/** For a link that names no page. */
export function NotFoundPage(): JSX.Element {
  useTitle("Not found");
  return <Notice title="Nothing here">This link leads nowhere. Check that all of it was copied.</Notice>;
}

import { useEffect } from "preact/hooks";
import type { Client } from "../../api/client.js";
import type { PageConnection } from "./connection.js";
import type { Profile } from "./profile.js";

/** What every page is given. A page is drawn again whenever the connection or the profile changes. */
export interface PageProps {
  readonly client: Client;
  /** What the route's pattern captured: a code or a game's id. */
  readonly id: string;
  /** What follows a tournament's code: one of its rooms. The page stays as this changes. */
  readonly detail?: string;
  readonly connection: PageConnection;
  readonly profile: Profile;
}

/** Names the browser's tab. */
export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Tic-tac-toe` : "Tic-tac-toe";
  }, [title]);
}

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { statusNoticeOf } from "../../text/connection.js";
import type { PageConnection } from "./connection.js";
import { Header } from "./header.js";
import { Loading } from "./notice.js";
import type { Profile, StorageProblem } from "./profile.js";
import { routeFor } from "./routes.js";

const STORAGE_NOTICES: Record<StorageProblem, string> = {
  blocked: "This browser does not let the page save anything. You can play, but a reload will lose your seat.",
  damaged: "What this browser had saved could not be read, so you start as a new player.",
  newer: "A newer version of this page saved your player. You can play as a new one, but a reload will lose your seat.",
};

interface AppProps {
  readonly connection: PageConnection;
  readonly profile: Profile;
}

/** The header, any trouble with the connection or with storage, and the page that the address names. */
export function App({ connection, profile }: AppProps): JSX.Element {
  const [, setChanges] = useState(0);
  const [path, setPath] = useState(currentPath);
  const [dismissed, setDismissed] = useState<StorageProblem>();
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    for (const source of [connection, profile]) source.on("change", () => setChanges((count) => count + 1));
    addEventListener("hashchange", () => {
      setPath(currentPath());
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    });
  }, [connection, profile]);

  const { client, status } = connection;
  const { problem } = profile;
  const { Page, id, detail } = routeFor(path);
  const trouble = troubleOf(connection);
  return (
    <>
      <Header path={path} status={status} />
      <main ref={main} tabIndex={-1}>
        <div class="toast" aria-live="polite">
          {trouble && <p>{trouble}</p>}
        </div>
        {problem && problem !== dismissed && (
          <div class="banner">
            <p role="alert">{STORAGE_NOTICES[problem]}</p>
            <button type="button" onClick={() => setDismissed(problem)}>
              OK
            </button>
          </div>
        )}
        {client ? (
          <Page key={id} client={client} id={id} detail={detail} connection={connection} profile={profile} />
        ) : (
          <Loading>Connecting...</Loading>
        )}
      </main>
    </>
  );
}

function currentPath(): string {
  return location.hash.replace(/^#\/?/, "");
}

function troubleOf({ client, status, isStoreDown }: PageConnection): string | undefined {
  if (status !== "reconnecting" && status !== "delayed") return undefined;
  if (!client && status === "reconnecting") return "The server cannot be reached. Still trying...";
  const notice = statusNoticeOf({ before: "connected", status, server: "", isStoreDown });
  return status === "delayed" ? notice : `${notice} If it lasts, check your network, or ask whoever hosts the game.`;
}

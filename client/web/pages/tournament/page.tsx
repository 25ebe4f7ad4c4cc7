import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Loading, Notice } from "../../shell/notice.js";
import type { PageProps } from "../../shell/page.js";
import { TournamentGame } from "./game.js";
import { Overview } from "./overview.js";
import { useTournament } from "./use-tournament.js";

/** The tournament that the address names: the viewer's own game, one that they chose to watch, or else the whole. */
export function TournamentPage(props: PageProps): JSX.Element {
  const code = props.id.toUpperCase();
  const { view, failure } = useTournament(props, code);
  const ownRoom = view?.ownRoom;
  useEffect(() => {
    if (ownRoom && props.detail) location.replace(`#${code}`);
  }, [ownRoom, props.detail]);

  if (failure) return <Notice title="Cannot open that tournament">{failure}</Notice>;
  if (!view) return <Loading />;
  const room = ownRoom ?? props.detail?.toUpperCase();
  return room ? <TournamentGame key={room} {...props} view={view} code={room} /> : <Overview {...props} view={view} />;
}

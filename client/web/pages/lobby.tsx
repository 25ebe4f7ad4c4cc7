import type { WaitingMatch } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import {
  describeOthers,
  describeWaiting,
  GROUP_HEADINGS,
  liveCountOf,
  moveCountOf,
  NO_GAMES,
  YOURS,
} from "../../text/lobby.js";
import { boardNameOf, describeRules, progressOf } from "../../text/room.js";
import { WatchedRooms } from "../../view-models/live-boards.js";
import {
  entriesOf,
  inOrderOf,
  type Lobby,
  type LobbyEntry,
  loadLobby,
  optionsToPlay,
  poll,
} from "../../view-models/lobby.js";
import { MiniBoard, PlayerNames } from "../board/picture.js";
import { ShowMore, usePerformer } from "../parts/actions.js";
import { NameField } from "../parts/fields.js";
import { Empty, Failure, Loading } from "../parts/notices.js";
import { failureOf, type PageProps, useTitle } from "../shell/page.js";

const REFRESH_MS = 2000;
/** How many games that are not live each group shows, until more are asked for. */
const FIRST_SHOWN = 10;
/** How many live games are followed, move by move. A server lets a connection follow 64 rooms, by default. */
const MOST_FOLLOWED = 24;

/** The lobby as last listed. Its first live games are followed, as a spectator, so that each move shows at once. */
function useLobby(client: Client): { lobby?: Lobby; entries: LobbyEntry[]; failure?: string } {
  const [listed, setListed] = useState<{ lobby?: Lobby; entries: LobbyEntry[] }>({ entries: [] });
  const [failure, setFailure] = useState<string>();
  const [, redraw] = useState<unknown>();
  // A layout effect ends before the next page's effects begin, so the rooms are left before that page opens one.
  useLayoutEffect(() => {
    const watched = new WatchedRooms(client, (code) => location.hash === `#${code}`);
    const unsubscribe = client.on("room", redraw);
    let entries: LobbyEntry[] = [];
    const stopPolling = poll(REFRESH_MS, async (signal) => {
      const lobby = !document.hidden && (await loadLobby(client).catch((error) => setFailure(failureOf(error))));
      if (!lobby || signal.aborted) return;
      entries = inOrderOf(entries, entriesOf(lobby, client.player.id));
      setListed({ lobby, entries });
      setFailure(undefined);
      // A room that cannot be followed is still brought up to date by each list.
      watched.keep(entries.flatMap(({ room, status }) => (status === "live" ? room.code : [])).slice(0, MOST_FOLLOWED));
    });
    return () => {
      stopPolling();
      unsubscribe();
      watched.keep([]);
    };
  }, [client]);
  const newest = (entry: LobbyEntry): LobbyEntry => {
    const room = client.room(entry.room.code);
    return room && room.version > entry.room.version ? { ...entry, room } : entry;
  };
  return { lobby: listed.lobby, entries: listed.entries.map(newest), failure };
}

/** The public games as small boards, the live ones first, and who is waiting for a quick match. */
export function LobbyPage(props: PageProps): JSX.Element {
  useTitle("Watch");
  const { lobby, entries, failure } = useLobby(props.client);
  const waiting = lobby?.live.waiting ?? [];

  return (
    <div class="stack lobby">
      <div class="heading">
        <h1>Watch</h1>
        {lobby && <p class="dim mono">{liveCountOf(lobby)}</p>}
      </div>
      <Failure>{failure}</Failure>
      {waiting.length > 0 && <WaitingMatches {...props} matches={waiting} />}
      {!lobby && !failure && <Loading />}
      {lobby && entries.length === 0 && <Empty title={NO_GAMES}>The next one will appear here by itself.</Empty>}
      {Object.entries({ live: "", ...GROUP_HEADINGS }).map(([key, heading]) => (
        <Group key={key} heading={heading.replace(/:$/, "")} entries={entries.filter(({ status }) => status === key)} />
      ))}
    </div>
  );
}

/** Who is waiting for a quick match, each with a button to play them. A visitor with no name is asked for one. */
function WaitingMatches(props: PageProps & { matches: readonly WaitingMatch[] }): JSX.Element {
  const { profile, matches } = props;
  const performer = usePerformer(props);
  // Decided once, as the name is saved at its first letter.
  const [asksName] = useState(!profile.name);
  return (
    <form class="lobby-waiting stack" aria-label="Quick matches" onSubmit={(event) => event.preventDefault()}>
      {asksName && <NameField profile={profile} />}
      {matches.map((match) => (
        <div class="lobby-match" key={describeWaiting(match)}>
          <p>{describeWaiting(match)}</p>
          <button
            type="button"
            class="primary"
            disabled={performer.isBusy}
            onClick={performer.starter(optionsToPlay(match))}
          >
            Play them
          </button>
        </div>
      ))}
      <Failure>{performer.failure}</Failure>
    </form>
  );
}

/** The games of one status. Only the live ones have no heading. */
function Group({ heading, entries }: { heading: string; entries: readonly LobbyEntry[] }): JSX.Element | null {
  const step = heading ? FIRST_SHOWN : MOST_FOLLOWED;
  const [shown, setShown] = useState(step);
  if (entries.length === 0) return null;
  return (
    <section class="stack">
      {heading && <h2>{heading}</h2>}
      <ul class="lobby-games">
        {entries.slice(0, shown).map((entry) => (
          <GameCard key={entry.room.code} entry={entry} />
        ))}
      </ul>
      <ShowMore hasMore={entries.length > shown} onClick={() => setShown(shown + step)} />
    </section>
  );
}

function GameCard({ entry }: { readonly entry: LobbyEntry }): JSX.Element | null {
  const { room, status, isOwn, others } = entry;
  const { game, rules } = room;
  if (!game) return null;
  return (
    <li>
      <a class="card" href={game.turn ? `#${room.code}` : `#game/${game.id}`}>
        <MiniBoard game={game} label={describeRules(rules)} />
        <PlayerNames of={room} />
        <span class="lobby-facts dim mono">
          <span>{boardNameOf(rules)}</span> <span>{moveCountOf(game)}</span>{" "}
          <span class={status === "live" && game.turn ? "live good" : undefined}>{progressOf(game)}</span>{" "}
          {isOwn && <b class="warn">{YOURS}</b>}
        </span>
        {others > 0 && <small class="dim">{describeOthers(entry)}</small>}
      </a>
    </li>
  );
}

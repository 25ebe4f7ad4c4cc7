import { type GameRecord, MAX_PAGE_SIZE, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { moveCountOf } from "../../../text/lobby.js";
import { endingOf } from "../../../text/review.js";
import { missingGamesOf } from "../../../text/tournament.js";
import { underPresentIds } from "../../../view-models/followed-tournament.js";
import { soleSymbol } from "../../../view-models/game.js";
import { MiniBoard, PlayerNames } from "../../board/picture.js";
import { EntrantSelect } from "../../parts/fields.js";
import { Failure } from "../../parts/notices.js";
import { useLoaded } from "../../shell/page.js";
import { offerRecord } from "../replay.js";

const STEP = 12;

/** The games fetched so far, newest first, from when `played` games were over. */
interface Fetched {
  readonly played: number;
  games: GameRecord[];
  isComplete: boolean;
}

/** Whose games were last listed, so that the way back from a replay finds the same list. */
let lastChosen = "";

/** The finished games, all or one entrant's, each of which opens its replay. Newer ones are added only when asked for. */
export function FinishedGames({ client, tournament }: { client: Client; tournament: TournamentSnapshot }): JSX.Element {
  const { played, standings } = tournament;
  const [chosen, setChosen] = useState(standings.some(({ id }) => id === lastChosen) ? lastChosen : "");
  const [count, setCount] = useState(STEP);
  const fetched = useRef<Fetched>({ played, games: [], isComplete: false });
  const load = (): Promise<GameRecord[]> => gamesOf(client, tournament, fetched.current, chosen, count + 1);
  const { value: games, failure, reload } = useLoaded(load, [client, chosen, count]);
  const choose = (id: string): void => {
    lastChosen = id;
    setChosen(id);
    setCount(STEP);
  };
  const refresh = (): void => {
    fetched.current = { played, games: [], isComplete: false };
    reload();
  };
  const { isComplete, games: all } = fetched.current;
  const missing = isComplete && played === fetched.current.played && missingGamesOf(tournament, all.length);
  return (
    <section class="stack finished-games">
      <div class="heading">
        <h2>Finished games</h2>
        <div class="actions">
          {(failure || played > fetched.current.played) && (
            <button type="button" onClick={refresh}>
              Show the latest
            </button>
          )}
          <EntrantSelect
            label="Whose games"
            none="Everybody's"
            entrants={standings}
            chosen={chosen}
            onChoose={choose}
          />
        </div>
      </div>
      <Failure>{failure}</Failure>
      {missing && <p class="warn">{missing}</p>}
      {games?.length === 0 && <p class="dim">No game to show.</p>}
      <ul class="lobby-games">
        {games?.slice(0, count).map((game) => (
          <li key={game.id}>
            <a class="card" href={`#game/${game.id}`} onClick={() => offerRecord(game)}>
              <MiniBoard game={game} label={moveCountOf(game)} />
              <PlayerNames of={game} />
              <small class={game.fault ? "bad" : "dim"}>{endingOf(game)}</small>
            </a>
          </li>
        ))}
      </ul>
      {games && games.length > count && (
        <button type="button" class="more" onClick={() => setCount(count + STEP)}>
          Show more
        </button>
      )}
    </section>
  );
}

/** At least `count` of a player's games, or of everybody's, if there are that many. It adds to `fetched` as needed. */
async function gamesOf(
  client: Client,
  tournament: TournamentSnapshot,
  fetched: Fetched,
  playerId: string,
  count: number,
): Promise<GameRecord[]> {
  for (;;) {
    const { games: known, isComplete } = fetched;
    const matches = known.filter((game) => !playerId || soleSymbol(underPresentIds(game, tournament), playerId));
    if (isComplete || matches.length >= count) return matches;
    const limit = playerId ? MAX_PAGE_SIZE : Math.min(MAX_PAGE_SIZE, count - known.length);
    const { games } = await client.tournaments.games(tournament.code, { limit, before: known.at(-1)?.id });
    Object.assign(fetched, { games: [...known, ...games], isComplete: games.length < limit });
  }
}

import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { moveCountOf } from "../../../text/lobby.js";
import { endingOf } from "../../../text/review.js";
import { missingGamesOf } from "../../../text/tournament.js";
import { soleSymbol } from "../../../view-models/game.js";
import { allGamesOf, underPresentIds } from "../../../view-models/standings.js";
import { MiniBoard, PlayerNames } from "../../board/picture.js";
import { ShowMore } from "../../parts/actions.js";
import { EntrantSelect, useEntrantChoice } from "../../parts/fields.js";
import { Failure } from "../../parts/notices.js";
import { useLoaded } from "../../shell/page.js";
import { offerRecord } from "../replay.js";

const STEP = 12;

/** Whose games were last listed, so that the way back from a replay finds the same list. */
let lastChosen = "";

/** The finished games, all or one entrant's, each of which opens its replay. Newer ones are added only when asked for. */
export function FinishedGames({ client, tournament }: { client: Client; tournament: TournamentSnapshot }): JSX.Element {
  const { played, standings } = tournament;
  const whose = useEntrantChoice(standings, lastChosen);
  const id = whose.chosen?.id;
  const [count, setCount] = useState(STEP);
  const { value, failure, reload } = useLoaded(() => listOf(client, tournament, id, count), [client, id, count]);
  const choose = (chosen: string): void => {
    lastChosen = chosen;
    whose.onChoose(chosen);
    setCount(STEP);
  };
  return (
    <section class="stack finished-games">
      <div class="heading">
        <h2>Finished games</h2>
        <div class="actions">
          {(failure || (value && played > value.played)) && (
            <button type="button" onClick={reload}>
              Show the latest
            </button>
          )}
          <EntrantSelect {...whose} label="Whose games" none="Everybody's" onChoose={choose} />
        </div>
      </div>
      <Failure>{failure}</Failure>
      {value?.missing && <p class="warn">{value.missing}</p>}
      {value?.games.length === 0 && <p class="dim">No game to show.</p>}
      <ul class="lobby-games">
        {value?.games.slice(0, count).map((game) => (
          <li key={game.id}>
            <a class="card" href={`#game/${game.id}`} onClick={() => offerRecord(game)}>
              <MiniBoard game={game} label={moveCountOf(game)} />
              <PlayerNames of={game} />
              <small class={game.fault ? "bad" : "dim"}>{endingOf(game)}</small>
            </a>
          </li>
        ))}
      </ul>
      <ShowMore hasMore={(value?.games.length ?? 0) > count} onClick={() => setCount(count + STEP)} />
    </section>
  );
}

/** More than `count` of a player's games, or of everybody's, if there are that many, and how many had been played. */
async function listOf(client: Client, tournament: TournamentSnapshot, playerId: string | undefined, count: number) {
  const isWanted = (game: GameRecord) => !playerId || soleSymbol(underPresentIds(game, tournament), playerId);
  const isEnough = (games: GameRecord[]): boolean => games.filter(isWanted).length > count;
  const all = await allGamesOf(client, tournament.code, isEnough);
  const missing = !isEnough(all) && missingGamesOf(tournament, all.length);
  return { games: all.filter(isWanted), played: tournament.played, missing };
}

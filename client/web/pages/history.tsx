import { countsInTotals, type GameRecord } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NO_HISTORY, NO_RECORD, recordCells, recordTitle, starNote, summaryOf, totalsOf } from "../../text/history.js";
import { moveCountOf } from "../../text/lobby.js";
import { ownResult, type Result } from "../../view-models/game.js";
import { GAMES_TO_LOAD, latestGames, recordOf } from "../../view-models/history.js";
import { MiniBoard } from "../board/picture.js";
import { ShowMore } from "../parts/actions.js";
import { Empty, Headings, Loading, Notice, Retry } from "../parts/notices.js";
import { type PageProps, useLoaded, useTitle } from "../shell/page.js";
import { offerRecord } from "./replay.js";

const PAGE_SIZE = 20;
const RESULT_COLOURS: Record<Result, string> = { won: "good", lost: "bad", drawn: "warn" };
const COLUMN_COLOURS = ["", "", RESULT_COLOURS.won, RESULT_COLOURS.lost, RESULT_COLOURS.drawn];

/** The player's record, and their finished games, each of which opens its replay. */
export function HistoryPage({ client }: PageProps): JSX.Element {
  useTitle("History");
  const { value, failure, reload } = useLoaded(() => latestGames(client, GAMES_TO_LOAD), [client]);
  const [count, setCount] = useState(PAGE_SIZE);
  if (failure) {
    return (
      <Notice title="No history to show" actions={<Retry onClick={reload} />}>
        {failure}
      </Notice>
    );
  }
  if (!value) return <Loading />;

  const { games, totals } = value;
  const shown = games.slice(0, count);
  return (
    <div class="stack">
      <div class="heading">
        <h1>History</h1>
        {games.length > 0 && <p class="dim mono">{totalsOf(totals)}</p>}
      </div>
      {games.length === 0 ? (
        <Empty title={NO_HISTORY}>Each game that you finish in this browser is kept here, with a replay.</Empty>
      ) : (
        <div class="history">
          <RecordTable games={games} playerId={client.player.id} />
          <section class="stack">
            <h2>Your games</h2>
            <ul class="list">
              {shown.map((game) => (
                <GameRow key={game.id} game={game} playerId={client.player.id} />
              ))}
            </ul>
            {!shown.every(countsInTotals) && <small class="dim">{starNote("your record")}</small>}
            <ShowMore hasMore={games.length > count} onClick={() => setCount(count + PAGE_SIZE)} />
          </section>
        </div>
      )}
    </div>
  );
}

function RecordTable({ games, playerId }: { games: readonly GameRecord[]; playerId: string }): JSX.Element {
  const [headings = [], ...rows] = recordCells(recordOf(games, playerId));
  return (
    <section class="stack">
      <h2>{recordTitle(games)}</h2>
      <div class="card history-record">
        {rows.length === 0 ? (
          <p class="dim">{NO_RECORD}</p>
        ) : (
          <table class="mono">
            <Headings of={headings} />
            <tbody>
              {rows.map((cells) => (
                <tr key={cells.join()}>
                  {cells.map((text, column) => (
                    <td key={column} class={text === "0" ? "dim" : COLUMN_COLOURS[column]}>
                      {text}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </section>
  );
}

function GameRow({ game, playerId }: { game: GameRecord; playerId: string }): JSX.Element {
  const [when, outcome, board = "", opponent] = summaryOf(game, playerId);
  const result = ownResult(game, playerId);
  return (
    <li>
      <a href={`#game/${game.id}`} onClick={() => offerRecord(game)}>
        <MiniBoard game={game} label={board} />
        <span class="history-summary">
          <bdi>{opponent}</bdi>{" "}
          <small class="dim mono">
            {board} · {moveCountOf(game)}
          </small>{" "}
          <small class="dim mono">{when}</small>
        </span>
        <b class={`history-result mono ${result ? RESULT_COLOURS[result] : "dim"}`}>{outcome}</b>
      </a>
    </li>
  );
}

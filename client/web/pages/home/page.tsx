import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { GameState } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { RULES } from "../../../text/rules.js";
import { MiniBoard } from "../../board/mini-board.js";
import { type PageProps, useTitle } from "../../shell/page.js";
import { JoinForm } from "./join-form.js";
import { NewGame } from "./new-game.js";
import { Tournaments } from "./tournaments.js";
import { UnfinishedGames } from "./unfinished-games.js";

const cells = (text: string): [number, number][] => text.split(" ").map(([row, col]) => [Number(row), Number(col)]);

const PICTURED_GAME: GameSnapshot = {
  id: "",
  board: ["XO.", ".XO", "..X"],
  moves: cells("11 01 00 12 22"),
  state: GameState.X_WON,
  turn: null,
  line: cells("00 11 22"),
};

/** Every way into a game, and the rules. */
export function HomePage(props: PageProps): JSX.Element {
  useTitle();
  return (
    <div class="home">
      <div class="hero">
        <div>
          <h1>Your move.</h1>
          <p class="dim">Three in a row, five in a row, or Ultimate. No sign-up.</p>
        </div>
        <MiniBoard game={PICTURED_GAME} label="A game that X has won" />
      </div>
      <UnfinishedGames client={props.client} />
      <NewGame {...props} />
      <JoinForm client={props.client} />
      <Tournaments profile={props.profile} />
      <section class="rules stack">
        <h2>Rules</h2>
        <div class="list">
          {RULES.map(({ heading, paragraphs }) => (
            <details key={heading} name="rules">
              <summary>{heading}</summary>
              {paragraphs.map((text) => (
                <p key={text}>{text}</p>
              ))}
            </details>
          ))}
        </div>
      </section>
    </div>
  );
}

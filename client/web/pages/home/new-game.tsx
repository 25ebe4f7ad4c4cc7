import { levelsFor, OPPONENTS } from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import {
  BOARD_CHOICES,
  type Choices,
  CLOCK_CHOICES,
  levelFor,
  roomOptionsFor,
  rulesFor,
  SYMBOL_CHOICES,
} from "../../../game/choices.js";
import { aboutBoard, aboutLevel, settingsOf, WAYS_TO_PLAY } from "../../../text/choices.js";
import { clockNameOf } from "../../../text/numbers.js";
import { boardNameOf } from "../../../text/room.js";
import { NameField } from "../../parts/name-field.js";
import { Options } from "../../parts/options.js";
import { startGame } from "../../parts/start-game.js";
import { Failure } from "../../shell/notice.js";
import type { PageProps } from "../../shell/page.js";
import { useAction } from "../../shell/requests.js";

const SYMBOL_NAMES: Record<Choices["symbol"], string> = { X: "X, first", O: "O, second", random: "either" };

/** The settings for the next game, and a button for each kind of opponent. */
export function NewGame({ connection, profile }: PageProps): JSX.Element {
  const action = useAction();
  const { choices } = profile;
  const [rules, level] = [rulesFor(choices), levelFor(choices)];
  const choose = (changes: Partial<Choices>): void => profile.update({ choices: { ...choices, ...changes } });
  return (
    <form class="new-game card stack" aria-label="New game" onSubmit={(event) => event.preventDefault()}>
      <NameField profile={profile} />
      <div class="ways" aria-busy={action.isBusy}>
        {OPPONENTS.map((opponent) => {
          const options = roomOptionsFor(choices, opponent);
          return (
            <button
              key={opponent}
              type="button"
              class={opponent === "computer" ? "primary" : undefined}
              onClick={({ currentTarget }) => {
                if (currentTarget.form?.reportValidity()) action.run(() => startGame(connection, options));
              }}
            >
              {WAYS_TO_PLAY[opponent]} <small>{settingsOf(options, rules)}</small>
            </button>
          );
        })}
      </div>
      <Failure>{action.failure}</Failure>
      <Options
        label="Board"
        values={BOARD_CHOICES}
        chosen={choices.board}
        nameOf={(board) => boardNameOf(rulesFor({ ...choices, board }))}
        about={aboutBoard(rules)}
        onChoose={(board) => choose({ board })}
      />
      <Options
        label="Clock"
        values={CLOCK_CHOICES}
        chosen={choices.turnSeconds}
        nameOf={clockNameOf}
        onChoose={(turnSeconds) => choose({ turnSeconds })}
      />
      <Options
        label="You are"
        values={SYMBOL_CHOICES}
        chosen={choices.symbol}
        nameOf={(symbol) => SYMBOL_NAMES[symbol]}
        onChoose={(symbol) => choose({ symbol })}
      />
      <Options
        label="Level"
        values={levelsFor(rules)}
        chosen={level}
        nameOf={String}
        about={aboutLevel(level, rules)}
        onChoose={(value) => choose({ level: value })}
      />
    </form>
  );
}

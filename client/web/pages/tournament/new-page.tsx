import {
  ARENA_SECONDS,
  GAMES_PER_PAIR,
  MAX_ENTRANTS,
  MAX_NAME_LENGTH,
  TOURNAMENT_CLOCK,
  TOURNAMENT_FORMATS,
  type TournamentFormat,
} from "@tictactoe/shared/protocol";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { boardSettings } from "../../../text/choices.js";
import { describeTiming, timingNameOf } from "../../../text/phrases.js";
import { lengthAdviceOf } from "../../../text/tournament.js";
import { chosenTiming, rulesFor, TIMING_CHOICES, type Timing, timingOptions } from "../../../view-models/choices.js";
import { usePerformer } from "../../parts/actions.js";
import { Field, Options, usePicker } from "../../parts/fields.js";
import { Failure } from "../../parts/notices.js";
import { type PageProps, useTitle } from "../../shell/page.js";

const USUAL = { players: 20, minutes: 40, timing: { turnSeconds: TOURNAMENT_CLOCK.turnSeconds } };
const CLOCKS = TIMING_CHOICES.filter(({ turnSeconds, clock }) => turnSeconds || clock);
const ABOUT_FORMAT: Record<TournamentFormat, string> = {
  "round-robin": "Everybody plays everybody.",
  arena: "Whoever is ready plays on, until the time is up.",
  swiss: "A few rounds, each against somebody near in points.",
};

/** The settings for a tournament, and the button that opens it with the visitor as its organiser. */
export function NewTournamentPage(props: PageProps): JSX.Element {
  useTitle("New tournament");
  const performer = usePerformer(props);
  const [title, setTitle] = useState("");
  const formatPicker = usePicker(TOURNAMENT_FORMATS, "round-robin");
  const games = usePicker([1, 2, 4, 6, 10], GAMES_PER_PAIR.default);
  const seconds = usePicker([300, 600, 1200, 1800, 3600], ARENA_SECONDS.default);
  const rounds = usePicker([undefined, 3, 4, 5, 7, 9], undefined);
  const timing = usePicker<Timing>(CLOCKS, chosenTiming(USUAL.timing) ?? USUAL.timing);
  const [choices, setChoices] = useState(props.profile.choices);
  const [players, setPlayers] = useState(USUAL.players);
  const [minutes, setMinutes] = useState(USUAL.minutes);
  const rules = rulesFor(choices);
  const format = formatPicker.chosen;
  const { clock } = timing.chosen;
  const advice = lengthAdviceOf({ players, minutes, games: games.chosen, rounds: rounds.chosen, rules, clock });
  const pairing = { games: games.chosen, rounds: format === "swiss" ? rounds.chosen : undefined };
  const length = format === "arena" ? { seconds: seconds.chosen } : pairing;
  const open = (event: Event): void => {
    event.preventDefault();
    performer.run(async () => {
      const options = { format, ...length, rules, ...timingOptions(timing.chosen), title: title.trim() || undefined };
      location.replace(`#${(await props.client.tournaments.create(options)).code}`);
    });
  };
  return (
    <form class="new-tournament card stack" onSubmit={open}>
      <h1>New tournament</h1>
      <Field label="Title" placeholder="Optional" maxLength={MAX_NAME_LENGTH} onValue={setTitle} />
      <div class="plan">
        <Field label="How many players" {...count(USUAL.players, 2, MAX_ENTRANTS.swiss, setPlayers)} />
        <Field label="Minutes you have" {...count(USUAL.minutes, 1, ARENA_SECONDS.max / 60, setMinutes)} />
        <ul aria-label="About how long each format takes">
          {TOURNAMENT_FORMATS.map((each) => (
            <li key={each} class={each === format ? undefined : "dim"}>
              {advice[each]}
            </li>
          ))}
        </ul>
      </div>
      <Options {...formatPicker} label="Format" nameOf={String} about={ABOUT_FORMAT[format]} />
      {format === "arena" && <Options {...seconds} label="Minutes" nameOf={(each) => each / 60} />}
      {format !== "arena" && <Options {...games} label="Games a pair" nameOf={String} />}
      {format === "swiss" && <Options {...rounds} label="Rounds" nameOf={(each) => each ?? "auto"} />}
      {boardSettings(choices, (changes) => setChoices({ ...choices, ...changes })).map((setting) => (
        <Options key={setting.label} {...setting} />
      ))}
      <Options {...timing} label="Clock" nameOf={timingNameOf} about={clock && `${describeTiming({ clock })}.`} />
      <button type="submit" class="primary">
        Open the tournament
      </button>
      <Failure>{performer.failure}</Failure>
      <small class="dim">You will be its organiser, in this browser. You get a link and a QR code to pass on.</small>
    </form>
  );
}

/** What makes a field hold a whole number. While what is typed will not do, the last good one stands. */
function count(defaultValue: number, min: number, max: number, onCount: (count: number) => void) {
  return { type: "number" as const, min, max, defaultValue, onValue: (text: string) => text && onCount(Number(text)) };
}

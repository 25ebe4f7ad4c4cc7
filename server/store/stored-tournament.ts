// The JSON that both stores keep for a tournament. A field may be added if its absence has a meaning; any other change
// needs a new `format`. It is written for every game, so an entrant is an array, which is a third of an object's size.
import { TOURNAMENT_FORMATS } from "@tictactoe/shared/protocol";
import * as z from "zod";
import { engineFor } from "../model/engines.js";
import { encodedOnce, optional, sharedJson } from "../model/json.js";
import { compiled } from "../support/compiled.js";
import { pairsAmong } from "../tournaments/formats/round-robin.js";
import { type Entrant, TOURNAMENT_STATES, type Tournament } from "../tournaments/tournament.js";
import { isNewer, NewerValue, storedRulesSchema, wallTime, word } from "./stored-fields.js";

const FORMAT = 1;

const count = z.int().min(0);
const positive = z.int().min(1);

const entrantSchema = z.tuple([
  z.string(),
  z.string(),
  count,
  count,
  count,
  count,
  count,
  z.boolean(),
  z.int(),
  z.int(),
]);

const checker = compiled(
  z.object({
    format: z.literal(FORMAT),
    code: word,
    version: z.int(),
    updatedAt: wallTime,
    settings: z.object({
      title: z.string().optional(),
      format: z.enum(TOURNAMENT_FORMATS),
      organiser: z.string(),
      turnSeconds: positive,
      startSeconds: count,
      private: z.boolean(),
      games: positive.optional(),
      seconds: positive.optional(),
      concurrency: positive.optional(),
    }),
    rules: storedRulesSchema,
    keyClaim: z.string().optional(),
    state: z.enum(TOURNAMENT_STATES),
    endsAt: z.number().optional(),
    entrants: z.array(entrantSchema),
    meetings: z.string().regex(/^[\da-z]*$/),
    played: count,
    playing: z.array(z.object({ room: word, game: word, X: z.string(), O: z.string() })),
  }),
);

/** The text that a store keeps for a tournament. */
export function toStoredTournament(tournament: Tournament): string {
  const { code, version, updatedAt, settings, engine, state, entrants, meetings, played, playing } = tournament;
  return (
    `{"format":${FORMAT},"code":"${code}","version":${version},"updatedAt":${updatedAt},` +
    `"settings":${sharedJson(settings)},"rules":${sharedJson(engine.rules)}${optional("keyClaim", tournament.keyClaim)},` +
    `"state":"${state}"${optional("endsAt", tournament.endsAt)},"entrants":[${entrants.map(storedEntrant).join()}],` +
    `"meetings":"${meetings}","played":${played},"playing":[${playing.map(sharedJson).join()}]}`
  );
}

/** The reverse of `toStoredTournament`. Returns nothing if the text is damaged. Throws `NewerValue`. */
export function fromStoredTournament(text: string): Tournament | undefined {
  try {
    const tournament = parse(text);
    return isConsistent(tournament) ? tournament : undefined;
  } catch (error) {
    if (isNewer(error)) throw new NewerValue("tournament");
    return undefined;
  }
}

function parse(text: string): Tournament {
  const stored = checker().parse(JSON.parse(text), { reportInput: true });
  const { title, games, seconds, concurrency } = stored.settings;
  return {
    code: stored.code,
    version: stored.version,
    updatedAt: stored.updatedAt,
    settings: { ...stored.settings, title, games, seconds, concurrency },
    engine: engineFor(stored.rules),
    keyClaim: stored.keyClaim,
    state: stored.state,
    endsAt: stored.endsAt,
    entrants: stored.entrants.map(toEntrant),
    meetings: stored.meetings,
    played: stored.played,
    playing: stored.playing,
  };
}

function isConsistent({ settings, entrants, meetings, playing }: Tournament): boolean {
  const isArena = settings.format === "arena";
  const ids = new Set(entrants.map(({ id }) => id));
  return (
    (settings.games === undefined) === isArena &&
    (settings.seconds !== undefined) === isArena &&
    meetings.length === (isArena ? 0 : pairsAmong(entrants.length)) &&
    playing.every(({ X, O }) => X !== O && ids.has(X) && ids.has(O))
  );
}

const storedEntrant = encodedOnce((entrant: Entrant) => {
  const { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance } = entrant;
  return JSON.stringify([id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance]);
});

function toEntrant(stored: z.output<typeof entrantSchema>): Entrant {
  const [id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance] = stored;
  return { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance };
}

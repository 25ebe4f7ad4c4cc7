// The JSON that a store keeps for a tournament. A field may be added if its absence has a meaning; any other change
// needs a new `format`. It is written for every game, so an entrant is an array, which is a third of an object's size.

import { TOURNAMENT_FORMATS } from "@tictactoe/shared/protocol";
import * as z from "zod";
import { engineFor } from "../rooms/room.js";
import { type Decode, decoder, STORED } from "../store/reader.js";
import { formatOf } from "./changes.js";
import { type Entrant, TOURNAMENT_STATES, type Tournament } from "./tournament.js";

const STORED_FORMAT = 1;

const count = z.int().min(0);
const positive = z.int().min(1);

const storedEntrant = z.tuple([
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
type StoredEntrant = z.output<typeof storedEntrant>;

const storedTournament = z.object({
  format: z.literal(STORED_FORMAT),
  code: STORED.word,
  version: z.int(),
  updatedAt: STORED.wallTime,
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
  rules: STORED.rules,
  keyClaim: z.string().optional(),
  state: z.enum(TOURNAMENT_STATES),
  endsAt: z.number().optional(),
  entrants: z.array(storedEntrant),
  meetings: z.string().regex(/^[\da-z]*$/),
  played: count,
  playing: z.array(z.object({ room: STORED.word, game: STORED.word, X: z.string(), O: z.string() })),
});

/** The text that a store keeps for a tournament. */
export function encodeTournament(tournament: Tournament): string {
  return JSON.stringify({ format: STORED_FORMAT, ...tournament, entrants: tournament.entrants.map(fromEntrant) });
}

/** The tournament in a row. */
export const decodeTournament: Decode<Tournament> = decoder("tournament", storedTournament, (stored, row) => {
  const { format: _, ...fields } = stored;
  const tournament = { ...fields, rules: engineFor(stored.rules).rules, entrants: stored.entrants.map(toEntrant) };
  const ids = new Set(tournament.entrants.map(({ id }) => id));
  const isConsistent =
    formatOf(tournament).isConsistent(tournament) &&
    tournament.playing.every(({ X, O }) => X !== O && ids.has(X) && ids.has(O));
  return isConsistent && tournament.code === row.name && tournament.version === row.version ? tournament : undefined;
});

function fromEntrant(entrant: Entrant): StoredEntrant {
  const { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance } = entrant;
  return [id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance];
}

function toEntrant(stored: StoredEntrant): Entrant {
  const [id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance] = stored;
  return { id, name, wins, draws, losses, faults, queuePlace, withdrawn, lastOpponent, balance };
}

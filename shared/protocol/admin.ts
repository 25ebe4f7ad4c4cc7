// The `result` in the reply to each admin request. It is not among the messages, so players' clients do not load it.
import * as z from "zod";

const seat = z.object({ id: z.string().nullable(), name: z.string(), connected: z.boolean() }).nullable();
const next = z.string().optional();

/** One player at one address, under one name. */
export const connectedPlayerSchema = z.object({
  id: z.string(),
  name: z.string(),
  address: z.string(),
  connections: z.int(),
});

const room = z.object({
  code: z.string(),
  state: z.string(),
  opponent: z.string(),
  private: z.boolean(),
  tournament: z.string().optional(),
  players: z.object({ X: seat, O: seat }),
  spectators: z.int(),
  updatedAt: z.string(),
});

const tournament = z.object({
  code: z.string(),
  state: z.string(),
  title: z.string().optional(),
  organiser: z.string(),
  entrants: z.int(),
  played: z.int(),
  updatedAt: z.string(),
});

/** The schema of each result, by the type of its request. */
export const ADMIN_RESULTS = {
  "admin.challenge": z.object({ challenge: z.string() }),
  "admin.login": z.object({}),
  "admin.players": z.object({ players: z.array(connectedPlayerSchema), next, silentNodes: z.int() }),
  "admin.rooms": z.object({ rooms: z.array(room), next }),
  "admin.tournaments": z.object({ tournaments: z.array(tournament), next }),
  "admin.close": z.object({ closed: z.array(z.string()), unknown: z.array(z.string()) }),
  "admin.closePlayer": z.object({ rooms: z.int(), tournaments: z.int() }),
  "admin.name": z.object({ name: z.string().optional() }),
  "admin.erase": z.object({
    rooms: z.int(),
    games: z.int(),
    tournaments: z.int(),
    records: z.int(),
    stillActive: z.boolean(),
    remains: z.string().optional(),
  }),
};

/** The `type` of an admin request. */
export type AdminType = keyof typeof ADMIN_RESULTS;

/** The result of one kind of admin request. */
export type AdminResult<Type extends AdminType = AdminType> = z.output<(typeof ADMIN_RESULTS)[Type]>;

/** A row of `admin players`. */
export type ConnectedPlayer = z.output<typeof connectedPlayerSchema>;

/** A row of `admin rooms`. */
export type AdminRoom = z.output<typeof room>;

/** A row of `admin tournaments`. */
export type AdminTournament = z.output<typeof tournament>;

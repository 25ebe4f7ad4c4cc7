/** Marks a file as ours, in the header's `application_id`: "TTTR". */
export const APPLICATION_ID = 0x54545452;

/** What stands there instead while `copy` is filling the file: "TTTC". */
export const COPYING_ID = 0x54545443;

/** Step N takes a file from format N to N + 1. The header's `user_version` holds a file's format. */
export const MIGRATIONS: readonly string[] = [
  `
  -- An ordinary move sets no indexed column, so it writes one page.
  CREATE TABLE rooms (
    code        TEXT NOT NULL UNIQUE,
    version     INTEGER NOT NULL,
    updated_at  REAL NOT NULL,
    unfinished  INTEGER NOT NULL,  -- waiting or running
    rank        REAL,              -- its place in the lobby, or NULL; it catches up with the two above in batches
    due_at      REAL NOT NULL,     -- when the sweep next looks at it; at or before its deadline
    match_key   TEXT,              -- set while it is a waiting quick match
    player_1    TEXT,              -- the humans, in no order
    player_2    TEXT,
    data        TEXT NOT NULL
  ) STRICT;
  CREATE INDEX rooms_by_rank ON rooms (rank) WHERE rank IS NOT NULL;
  CREATE INDEX rooms_by_due_at ON rooms (due_at);
  CREATE UNIQUE INDEX rooms_by_match_key ON rooms (match_key) WHERE match_key IS NOT NULL;
  CREATE INDEX rooms_by_player_1 ON rooms (player_1);
  CREATE INDEX rooms_by_player_2 ON rooms (player_2) WHERE player_2 IS NOT NULL;

  -- A player's games are a linked list, newest first. An index by player would cost a page for each game.
  CREATE TABLE games (
    seq      INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    ended_at REAL NOT NULL,
    player_1 TEXT NOT NULL,
    before_1 TEXT,                 -- the id of player_1's game before this one
    before_2 TEXT,                 -- the same for the other human, if there is one
    data     TEXT NOT NULL         -- the room, as it stood when the game ended
  ) STRICT;

  CREATE TABLE players (
    id        TEXT PRIMARY KEY,
    last_game TEXT NOT NULL,
    wins      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    draws     INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  `,
  `
  -- Names that only one room may hold: a waiting quick match's rules, and the keys of create requests.
  CREATE TABLE claims (name TEXT PRIMARY KEY, code TEXT NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO claims SELECT 'waiting:' || match_key, code FROM rooms WHERE match_key IS NOT NULL;
  -- The column stays, unused, because dropping it would rewrite every row.
  DROP INDEX rooms_by_match_key;

  -- The clock queue, in game time. From here on, due_at is the expiry queue alone.
  ALTER TABLE rooms ADD COLUMN clock_at REAL;
  UPDATE rooms SET clock_at = 0 WHERE match_key IS NOT NULL OR instr(data, '"turnEndsAt"');
  CREATE INDEX rooms_by_clock_at ON rooms (clock_at) WHERE clock_at IS NOT NULL;

  -- Each variant has a lobby of its own. Standard rooms have no variant.
  ALTER TABLE rooms ADD COLUMN variant TEXT;
  DROP INDEX rooms_by_rank;
  CREATE INDEX rooms_by_rank ON rooms (variant, rank) WHERE rank IS NOT NULL;

  -- When the server was last alive, its latest outages, and the lifetimes that the expiry queue was planned with.
  CREATE TABLE server_values (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- Its two queues are like those of rooms. A row of games names its tournament, if it had one.
  CREATE TABLE tournaments (
    code       TEXT NOT NULL UNIQUE,
    version    INTEGER NOT NULL,
    updated_at REAL NOT NULL,
    due_at     REAL NOT NULL,
    clock_at   REAL,
    claim      TEXT UNIQUE,        -- from the key of the request that opened it
    data       TEXT NOT NULL
  ) STRICT;
  CREATE INDEX tournaments_by_due_at ON tournaments (due_at);
  CREATE INDEX tournaments_by_clock_at ON tournaments (clock_at) WHERE clock_at IS NOT NULL;
  ALTER TABLE games ADD COLUMN tournament TEXT;
  CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;

  -- Rows that could not be read. Such a game keeps its row in games, which links its players' lists.
  CREATE TABLE damaged (kind TEXT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL) STRICT;
  `,
  `
  -- No table changes. The JSON in them may hold what a server of format 2 would refuse, or drop as it saved.
  `,
];

// The most that a client can ask for within the default limits, for each kind of request and frame.
// A load's `prepare(site, index)` sets up one connection, and returns the frames that it then sends round and round.
// A load with `paths` sends plain HTTP instead.

const SIDE = 19;
const BIG = { rows: SIDE, cols: SIDE };
const CELLS = Array.from({ length: SIDE * SIDE }, (_, i) => [Math.floor(i / SIDE), i % SIDE]);
const [XS, OS] = [0, 1].map((side) => CELLS.filter(([row, col]) => (row + (col >> 1)) % 2 === side));
/** A game that nobody has won, with five cells left. */
const OPENING = OS.slice(0, 178).flatMap((cell, i) => [XS[i], cell]);
const [FREE_ROW, FREE_COL] = XS[178];

const NEARLY_FULL = { type: "create", opponent: "local", rules: BIG, opening: OPENING };
const MEDIUM = { type: "create", level: "medium", rules: BIG, opening: OPENING };
const HARD = { type: "create", level: "hard", rules: { rows: 15, cols: 15 } };

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const moveAndUndo = ({ code }, row = FREE_ROW, col = FREE_COL) => [
  { type: "move", room: code, row, col },
  { type: "undo", room: code },
];
const watchAll = (connection, rooms) =>
  Promise.all(rooms.map(({ code }) => connection.ask({ type: "watch", room: code })));

/** The same frames on every connection, beside 100 nearly full games that are running and 100 that are over. */
const besideFullPages =
  (...frames) =>
  async (site) => {
    await site.once(async () => {
      await site.seed(100, NEARLY_FULL, { resign: true });
      await site.seed(100, NEARLY_FULL);
    });
    return frames;
  };

/** Frames for a room of the connection's own, which nobody follows, so that each request loads and replays it. */
const inOwnRoom = (request, framesFor) => async (site) => framesFor((await site.seed(1, request))[0]);

/** The paths of the web page, and of every file that it links to. */
async function pagePaths(port) {
  const html = await (await fetch(`http://127.0.0.1:${port}/`, { headers: { accept: "text/html" } })).text();
  const names = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
  if (names.length === 0) throw new Error("The server has no web page.");
  return ["/", ...names.map((name) => `/${name}`)];
}

/** `searches` marks the loads that use the search pool. `reconnects` opens a new connection for each round of frames. */
export const LOADS = {
  nothing: { about: "Idle connections", prepare: () => [] },
  list: { about: "`list` of 100 nearly full 19×19 games", prepare: besideFullPages({ type: "list", limit: 100 }) },
  live: {
    about: "`list` of the live games, with one such game for each connection",
    players: "many",
    async prepare(site, index) {
      await site.connections[index].ask(NEARLY_FULL);
      return [{ type: "list", live: true, limit: 100 }];
    },
  },
  history: { about: "`history` of the same", prepare: besideFullPages({ type: "history", limit: 100 }) },
  hello: { about: "Connecting, `hello` with such rooms, and closing", prepare: besideFullPages(), reconnects: true },
  match: {
    about: "Quick match, by a player with 100 such rooms",
    prepare: besideFullPages({ type: "create", opponent: "anyone" }),
  },
  create: { about: "`create` with a 356-move opening", prepare: () => [{ ...MEDIUM, symbol: "O" }], reconnects: true },
  refused: { about: "The same, past the limit on rooms", prepare: () => [{ ...MEDIUM, symbol: "O" }] },
  medium: { about: "`move` and `undo` against `medium`, 19×19", prepare: inOwnRoom(MEDIUM, moveAndUndo) },
  easy: { about: "The same against `easy`", prepare: inOwnRoom({ ...MEDIUM, level: "easy" }, moveAndUndo) },
  rematch: {
    about: "`resign` and `rematch`, with `medium` to open",
    prepare: inOwnRoom({ ...MEDIUM, symbol: "O" }, ({ code }) =>
      ["resign", "rematch"].map((type) => ({ type, room: code })),
    ),
  },
  watch: {
    about: "`watch`, `join` and `leave`",
    prepare: inOwnRoom(NEARLY_FULL, ({ code }) =>
      ["watch", "leave", "join", "leave"].map((type) => ({ type, room: code })),
    ),
  },
  broadcast: {
    about: "Moves in 64 big rooms that every connection follows",
    async prepare(site, index) {
      const rooms = await site.once(() => site.seed(64, NEARLY_FULL));
      await watchAll(site.connections[index], rooms);
      return moveAndUndo(rooms[index]);
    },
  },
  hard: {
    about: "64 `hard` 15×15 rooms for each connection",
    searches: true,
    players: "many",
    async prepare(site, index) {
      const rooms = await site.seed(64, HARD, { player: index });
      await watchAll(site.connections[index], rooms);
      const rounds = rooms.map((room) => moveAndUndo(room, 7, 7));
      await times(rooms.length, (i) => site.connections[index].ask(rounds[i][0]));
      return rounds.flatMap(([move, undo]) => [undo, move]);
    },
  },
  hint: {
    about: "`hint`, 19×19",
    searches: true,
    prepare: inOwnRoom({ ...NEARLY_FULL, opening: OPENING.slice(0, 40) }, ({ code }) => [{ type: "hint", room: code }]),
  },
  review: {
    about: "`review` of a 356-move game",
    searches: true,
    async prepare(site) {
      const [{ game }] = await site.once(() => site.seed(1, NEARLY_FULL, { resign: true }));
      return [{ type: "review", game: game.id }];
    },
  },
  bad: {
    about: "8 KB frames with 4,000 faults each",
    prepare: () => [{ ...NEARLY_FULL, opening: Array(4000).fill(0) }],
  },
  ping: { about: "`ping` requests and ping frames", prepare: () => [{ type: "ping" }, (socket) => socket.ping()] },
  fragments: {
    about: "Requests cut into 16,000 empty fragments",
    prepare: () => [
      (socket, stream) => {
        if (stream.writableNeedDrain) return;
        socket.send('{"type":"ping"}', { fin: false });
        stream.write(EMPTY_FRAGMENTS);
        socket.send("");
      },
    ],
  },
  metrics: { about: "`GET /metrics`, one after another", paths: () => ["/metrics"] },
  page: { about: "The web page and each of its files, uncompressed, one after another", paths: pagePaths },
};

const EMPTY_FRAGMENTS = Buffer.alloc(6 * 16_000, Buffer.of(0, 0x80, 0, 0, 0, 0));

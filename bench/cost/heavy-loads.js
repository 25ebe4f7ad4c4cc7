// The most that a client can ask for within the default limits: one load for each thing that the server shares out.
// A load's `prepare(site, connection, index)` returns the frames that the connection then sends round and round.

const SIDE = 19;
const BIG = { rows: SIDE, cols: SIDE };
const CELLS = Array.from({ length: SIDE * SIDE }, (_, i) => [Math.floor(i / SIDE), i % SIDE]);
const [XS, OS] = [0, 1].map((side) => CELLS.filter(([row, col]) => (row + (col >> 1)) % 2 === side));
/** A game that nobody has won, with five cells left. */
const OPENING = OS.slice(0, 178).flatMap((cell, i) => [XS[i], cell]);
const [FREE_ROW, FREE_COL] = XS[178];
const NEARLY_FULL = { type: "create", opponent: "local", rules: BIG, opening: OPENING };
const EMPTY_FRAGMENTS = Buffer.alloc(6 * 16_000, Buffer.of(0, 0x80, 0, 0, 0, 0));

export const LOADS = {
  nothing: { about: "Nothing", prepare: () => [] },
  list: {
    about: "Lists of 100 nearly full 19×19 games",
    async prepare(site) {
      await site.once(() => site.seed(100, NEARLY_FULL));
      return [{ type: "list", limit: 100 }];
    },
  },
  broadcast: {
    about: "Moves in 64 such games, which every connection follows",
    async prepare(site, connection, index) {
      const rooms = await site.once(() => site.seed(64, NEARLY_FULL));
      await Promise.all(rooms.map(({ code }) => connection.ask({ type: "watch", room: code })));
      const room = rooms[index].code;
      return [
        { type: "move", room, row: FREE_ROW, col: FREE_COL },
        { type: "undo", room },
      ];
    },
  },
  hint: {
    about: "Hints on 19×19",
    async prepare(site) {
      const [{ code }] = await site.seed(1, { ...NEARLY_FULL, opening: OPENING.slice(0, 40) });
      return [{ type: "hint", room: code }];
    },
  },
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
};

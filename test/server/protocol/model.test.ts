// Random requests, repeats, disconnects and restarts, against a model that shares no code with the server.
import fc from "fast-check";
import { expect, test } from "vitest";
import { cell } from "../../support/cells.js";
import { newStore, serve } from "../../support/server.js";

const NAMES = ["Ada", "Grace", "Edsger"];
const LINES = ["123", "456", "789", "147", "258", "369", "159", "357"];
const CLASSIC = [5, 1, 3, 7, 9, 2, 4, 6, 8];
const other = (symbol) => (symbol === "X" ? "O" : "X");

class ModelRoom {
  version = 1;
  draws = 0;
  /** Every game so far, the current one last. */
  games = [];

  constructor(name, opponent) {
    const second = { friend: null, local: { owner: name, name: "Player 2" }, computer: { name: "Computer" } }[opponent];
    this.opponent = opponent;
    this.seats = { X: { owner: name, name, wins: 0 }, O: second && { ...second, wins: 0 } };
    if (second) this.start();
  }

  get game() {
    return this.games.at(-1);
  }

  get turn() {
    return this.game.state === "PLAYING" ? "XO"[this.game.cells.length % 2] : null;
  }

  start() {
    this.games.push({ cells: [], state: "PLAYING", asked: [], owners: [this.seats.X.owner, this.seats.O.owner] });
  }

  win(symbol) {
    this.game.state = `${symbol}_WON`;
    this.seats[symbol].wins++;
  }

  place(number) {
    const { game, turn } = this;
    game.cells.push(number);
    const own = game.cells.filter((_, ply) => "XO"[ply % 2] === turn);
    if (LINES.some((line) => [...line].every((digit) => own.includes(Number(digit))))) this.win(turn);
    else if (game.cells.length === 9) [game.state, this.draws] = ["DRAW", this.draws + 1];
    else if (this.opponent === "computer" && turn === "X")
      this.place(CLASSIC.find((each) => !game.cells.includes(each)));
  }

  /** Returns an error code, `same` or `changed`. */
  apply(name, { type, number, game: id, ply }) {
    const own = [..."XO"].filter((symbol) => this.seats[symbol]?.owner === name);
    if (type === "watch" || (type === "join" && own.length > 0)) return "same";
    if (type === "join") {
      if (this.game) return "room_full";
      this.seats.O = { owner: name, name, wins: 0 };
      this.start();
      return "changed";
    }
    if (own.length === 0) return "not_a_player";
    const meant = id === undefined ? this.game : this.games.find((game) => game.id === id);
    if (type === "move" && ply !== undefined && meant?.cells[ply] === number && meant.owners[ply % 2] === name)
      return "same";
    if (meant !== this.game || (id !== undefined && !meant)) return meant && type !== "move" ? "same" : "stale";
    return this[type](own, number, ply);
  }

  move(own, number, ply) {
    if (ply !== undefined && ply !== (this.game?.cells.length ?? 0)) return "stale";
    if (this.game && !this.turn) return "game_over";
    if (!this.game || !own.includes(this.turn)) return "not_your_turn";
    if (number > 9 || this.game.cells.includes(number)) return "illegal_move";
    this.place(number);
    return "changed";
  }

  resign(own) {
    if (!this.game) return "not_allowed";
    if (!this.turn) return "same";
    this.win(other(own.length === 2 ? this.turn : own[0]));
    return "changed";
  }

  rematch(own) {
    if (!this.game || this.turn) return "not_allowed";
    if (this.game.asked.includes(own[0])) return "same";
    this.game.asked.push(...own);
    if (this.game.asked.length === 2) this.seats = { X: this.seats.O, O: this.seats.X };
    if (this.game.asked.length === 2 || this.opponent === "computer") this.start();
    return "changed";
  }

  check(room) {
    const seat = (each) => each && { name: each.name, wins: each.wins };
    expect(room).toMatchObject({
      version: this.version,
      draws: this.draws,
      players: { X: seat(this.seats.X), O: seat(this.seats.O) },
    });
    const { game } = this;
    if (!game) return expect(room.game).toBeNull();
    game.id ??= room.game.id;
    const board = Array.from({ length: 9 }, (_, i) => "XO"[game.cells.indexOf(i + 1) % 2] ?? ".").join("");
    const moves = game.cells.map((number) => Object.values(cell(number)));
    expect(room.game).toMatchObject({
      id: game.id,
      moves,
      board: board.match(/.../g),
      state: game.state,
      turn: this.turn,
    });
    expect(room.game.rematch ?? []).toEqual(game.asked);
  }
}

const step = fc.record({
  type: fc.constantFrom(
    ...Array(14).fill("move"),
    ...[
      "create",
      "join",
      "join",
      "watch",
      "leave",
      "resign",
      "rematch",
      "rematch",
      "rematch",
      "repeat",
      "repeat",
      "reconnect",
      "restart",
    ],
  ),
  who: fc.nat(2),
  isPlayer: fc.nat(5).map(Boolean),
  where: fc.nat(2),
  number: fc.integer({ min: 1, max: 10 }),
  opponent: fc.constantFrom("friend", "friend", "local", "computer"),
  guard: fc.constantFrom("none", "right", "right", "right", "old"),
});

async function run(steps, seen) {
  const store = newStore();
  let server = await serve({ store, rateLimits: false });
  const peers = {};
  const rooms = [];
  const sent = [];
  const connect = async (name) => {
    peers[name] = Object.assign(await server.player(name), { following: new Set() });
    const unfinished = rooms.filter((room) => !room.isClosed && (!room.game || room.turn));
    const own = unfinished.filter(({ seats }) => seats.X.owner === name || seats.O?.owner === name);
    expect(peers[name].welcome.rooms.toSorted()).toEqual(own.map((room) => room.code).sort());
  };

  async function send(name, room, request) {
    const peer = peers[name];
    const reply = await peer.ask({ ...request, ...cell(request.number), room: room.code });
    if (room.isClosed) return expect(reply.code).toBe("room_not_found");
    if (request.type === "leave") {
      peer.following.delete(room);
      room.isClosed = !room.game && room.seats.X.owner === name;
      if (room.game?.asked.length > 0 && room.game.owners.includes(name)) {
        room.game.asked = [];
        room.version++;
      }
      return expect(reply.type).toBe("ok");
    }
    const outcome = room.apply(name, request);
    seen.add(outcome);
    if (outcome !== "same" && outcome !== "changed") return expect(reply.code).toBe(outcome);
    if (outcome === "changed") room.version++;
    if (["join", "watch"].includes(request.type)) peer.following.add(room);
    room.check(reply.room);
    for (const follower of Object.values(peers).filter((each) => each.following.has(room))) {
      room.check(await follower.untilRoom(({ code, version }) => code === room.code && version === room.version));
    }
  }

  for (const name of NAMES) await connect(name);
  for (const { type, who, isPlayer, where, number, opponent, guard } of steps) {
    const room = rooms.at(-1 - where) ?? rooms[0];
    const seat = room?.seats[(room.game && room.turn) || "XO"[who % 2]];
    const name = (isPlayer && type !== "join" && seat?.owner) || NAMES[who];
    if (type === "restart") {
      await server.close();
      server = await serve({ store, rateLimits: false });
      for (const each of NAMES) await connect(each);
    } else if (type === "reconnect") {
      peers[name].socket.terminate();
      await connect(name);
    } else if (type === "create" || !room) {
      const created = await peers[name].create(opponent === "computer" ? { level: "classic" } : { opponent });
      rooms.push(Object.assign(new ModelRoom(name, opponent), { code: created.code }));
      rooms.at(-1).check(created);
      peers[name].following.add(rooms.at(-1));
    } else if (type === "repeat") {
      if (sent.length >= number) await send(...sent.at(-number));
    } else {
      const guards = {
        none: {},
        right: { game: room.game?.id, ply: room.game?.cells.length },
        old: { game: room.games.at(-2)?.id, ply: who },
      };
      sent.push([name, room, { type, number, ...guards[guard] }]);
      await send(...sent.at(-1));
    }
  }
  await server.close();
}

test("every reply and snapshot agrees with the model", { timeout: 120_000 }, async () => {
  const seen = new Set();
  const steps = fc.array(step, { minLength: 20, maxLength: 160, size: "max" });
  await fc.assert(
    fc.asyncProperty(steps, (each) => run(each, seen)),
    { seed: 7333, numRuns: 20 },
  );
  const outcomes = "changed game_over illegal_move not_a_player not_allowed not_your_turn room_full same stale";
  expect([...seen].sort()).toEqual(outcomes.split(" "));
});

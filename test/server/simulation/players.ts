import { Client } from "./client.js";

const SIDE = 6;
const RULES = { rows: SIDE, cols: SIDE, inARow: SIDE };

/** Two new players play one timed game. They move in time until one of them stops for good, so it ends on time. */
export async function playGame(world, name) {
  const { pick, referee } = world;
  const seconds = pick([1, 2, 2, 3, 5, 10]);
  const time = world.isWholeGame ? { clock: { seconds, increment: pick([1, 2]) } } : { turnSeconds: seconds };
  const plan = { idlePly: pick([0, 1, 2, 3, 4, 5, 6, 7]) };
  const symbols = pick(["XO", "OX"]);
  const [host, guest] = [...symbols].map((symbol) => player(world, `${name}${symbol}`, symbol, plan));
  const create = { type: "create", opponent: "friend", rules: RULES, ...time, key: name };
  let reply = {};
  while (!reply.room) reply = await host.request({ ...create, symbol: symbols[0] });
  const { code } = reply.room;
  host.following = code;
  const ended = referee.watch(code, { name, ...plan, clients: { [symbols[0]]: host, [symbols[1]]: guest } });
  void guest.request({ type: "join", room: code }).then(() => {
    guest.following = code;
  });
  await ended;
  host.quit();
  guest.quit();
}

function player(world, name, symbol, { idlePly }) {
  const { timeline, referee, random, between } = world;
  let seenPly = -1;
  const client = new Client(world, name, ({ code, game }) => {
    if (game?.turn !== symbol || game.moves.length <= seenPly) return;
    const ply = game.moves.length;
    seenPly = ply;
    const { turnMs } = referee.turnIn(code);
    if (ply === idlePly) {
      if (random() < 0.25) timeline.after(between(0, turnMs), () => client.quit());
      return;
    }
    // Half of all moves use nearly the whole turn, where the least loss of time shows.
    const thinkingMs = turnMs - between(0, random() < 0.5 ? 50 : turnMs);
    const move = { type: "move", room: code, game: game.id, ply, row: Math.floor(ply / SIDE), col: ply % SIDE };
    referee.noteSeen(code, thinkingMs);
    timeline.after(thinkingMs, () => void client.request(move));
  });
  return client;
}

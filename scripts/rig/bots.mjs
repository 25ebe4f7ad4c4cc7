// Players for the soak and the benchmark, on the real client. They carry on through lost connections.
import { Client } from "tictactoe-rooms/client";

/** Connects some new players. */
export const connectAll = (server, count) =>
  Promise.all(Array.from({ length: count }, () => Client.connect({ server })));

/** Joins a room unless the client follows it, plays its game and leaves. `chooseMove` may take its time. */
export async function playGame(client, code, chooseMove) {
  try {
    for (
      let room = client.room(code) ?? (await client.join(code));
      room && room.game?.turn !== null;
      room = client.room(code)
    ) {
      const isOwnTurn = room.game && room.players[room.game.turn].id === client.player.id;
      if (isOwnTurn) await client.move(room, await chooseMove(room.game));
      else if (client.room(code) === room) await nextEvent(client, "room", "closed");
    }
  } catch (error) {
    // A tournament's room closes soon after its game, which may be before a player has reconnected.
    if (error.code !== "room_not_found") throw error;
  }
  await client.leave(code);
}

/** Plays an entrant's games until the tournament is finished. The client must be following it. */
export async function playTournament(client, code, chooseMove) {
  const { id } = client.player;
  for (;;) {
    const { state, playing, standings } = client.tournaments.latest(code);
    if (state === "finished") return;
    const pairing = playing.find(({ X, O }) => X === id || O === id);
    if (pairing) await playGame(client, pairing.room, chooseMove);
    if (pairing || !standings.find((row) => row.id === id)?.ready) await client.tournaments.enter(code);
    else await nextEvent(client, "tournament");
  }
}

function nextEvent(client, ...types) {
  return new Promise((resolve) => {
    const stops = types.map((type) =>
      client.on(type, () => {
        for (const stop of stops) stop();
        resolve();
      }),
    );
  });
}

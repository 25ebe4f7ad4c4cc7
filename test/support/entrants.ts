// Tournaments played over bare sockets.

/** Sends a `tournament.` request, and returns the reply whatever it is. */
export function ask(peer, name, code, fields = {}) {
  return peer.ask({ type: `tournament.${name}`, tournament: code, ...fields });
}

/** The same, but insists on a tournament for an answer. */
export async function act(peer, name, code, fields) {
  const reply = await ask(peer, name, code, fields);
  if (reply.type !== "tournament") throw new Error(`tournament.${name} got ${JSON.stringify(reply)}`);
  return reply.tournament;
}

/** The first snapshot that matches, from the message `since` on, whether it has come yet or not. */
export async function untilTournament(peer, matches, since = 0) {
  return (await peer.until(({ type, tournament }) => type === "tournament" && matches(tournament), since)).tournament;
}

/** The id of a peer's player. */
export const idOf = (peer) => peer.welcome.player.id;

/** A peer's game in progress in a snapshot. */
export const pairingOf = ({ playing }, peer) => playing.find(({ X, O }) => [X, O].includes(idOf(peer)));

/** A peer's row in a snapshot. */
export const standingOf = ({ standings }, peer) => standings.find(({ id }) => id === idOf(peer));

/** Joins a room and takes the first free cell on each turn, so X wins a 3×3 game. Returns the room at the end. */
export async function playOut(peer, code) {
  let room = await peer.room({ type: "join", room: code });
  while (room.game.turn) {
    const { version, game, players } = room;
    if (players[game.turn].id === idOf(peer)) {
      const row = game.board.findIndex((cells) => cells.includes("."));
      room = await peer.room({ type: "move", room: code, row, col: game.board[row].indexOf(".") });
    } else room = await peer.untilRoom((next) => next.code === code && next.version > version);
  }
  return room;
}

/** Enters, plays and enters again at once, until the tournament is finished. Returns its last snapshot. */
export async function playThrough(peer, code) {
  for (;;) {
    const since = peer.messages.length;
    const { version } = await act(peer, "enter", code);
    const isNews = (next) => next.version >= version && (next.state === "finished" || pairingOf(next, peer));
    const tournament = await untilTournament(peer, isNews, since);
    if (tournament.state === "finished") return tournament;
    await playOut(peer, pairingOf(tournament, peer).room);
  }
}

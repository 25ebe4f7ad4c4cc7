// Tournaments at the stages that the protocol's tests start from.
import { onTestFinished, vi } from "vitest";
import { Tournaments } from "../../server/tournaments/tournaments.js";
import { act } from "./entrants.js";

export const NAMES = ["Ada", "Grace", "Alan", "Edsger", "Barbara"];
export const isFinished = ({ state }) => state === "finished";
export const closing = (peer, code) => peer.until(({ type, room }) => type === "closed" && room === code);
export const resign = (peer, room, fields) => peer.room({ type: "resign", room, ...fields });
export const scores = ({ standings }) => standings.map(({ name, wins, losses }) => `${name} ${wins}-${losses}`).sort();

/** An open tournament with a clock that no test reaches, and some players who have not entered it. */
export async function opened(server, options = {}, count = 2) {
  const host = await server.player("Host");
  const { code } = await act(host, "create", undefined, { turnSeconds: 3600, ...options });
  const players = [];
  for (const name of NAMES.slice(0, count)) players.push(await server.player(name));
  return { host, code, players };
}

/** The same, entered and started. `room` is that of its first game. */
export async function started(server, options, count) {
  const { host, code, players } = await opened(server, options, count);
  for (const player of players) await act(player, "enter", code);
  const tournament = await act(host, "start", code);
  return { host, code, players, tournament, room: tournament.playing[0]?.room };
}

/** Until the test ends, a game's result is left unrecorded when it ends, as a crash at that moment would leave it. */
export function loseResults() {
  const spy = vi.spyOn(Tournaments.prototype, "noteEnd").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
}

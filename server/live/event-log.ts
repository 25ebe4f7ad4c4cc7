// The lines that tell a host who did what. The node that made a write logs it, so a cluster logs each event once.
import type { Room } from "../rooms/room.js";
import type { Write } from "../rooms/write.js";
import type { Log } from "../support/log.js";
import { entrantOf, type Tournament } from "../tournaments/tournament.js";
import type { Follower } from "./follower.js";

/** Logs a saved write that opened a room, filled its second seat or ended a game. */
export function logRoomWrite(log: Log, before: Room | undefined, write: Write, asker: Follower | undefined): void {
  const { code: room, opponent, game } = write.room;
  if (!before) log.info({ room, opponent, ...fieldsOf(asker) }, "room opened");
  else if (game && !before.game) log.info({ room, ...fieldsOf(asker) }, "room joined");
  if (write.archive) log.info(resultOf(write.room), "game over");
}

/** Logs a saved write that opened, started or finished a tournament. */
export function logTournamentWrite(
  log: Log,
  before: Tournament | undefined,
  after: Tournament,
  asker?: Follower,
): void {
  const { code: tournament, settings, state, entrants, played } = after;
  if (!before) {
    log.info({ tournament, format: settings.format, title: settings.title, ...fieldsOf(asker) }, "tournament opened");
  } else if (state !== before.state) {
    if (state === "running") log.info({ tournament, entrants: entrants.length }, "tournament started");
    if (state === "finished") log.info({ tournament, entrants: entrants.length, played }, "tournament finished");
  }
}

/** Logs the asker if a saved change made them an entrant. */
export function logEntry(log: Log, before: Tournament, after: Tournament, asker: Follower): void {
  const { id } = asker.player;
  const isNew = after !== before && !entrantOf(before, id) && entrantOf(after, id);
  if (isNew) log.info({ tournament: after.code, ...fieldsOf(asker) }, "tournament entered");
}

function fieldsOf(asker: Follower | undefined): object | undefined {
  // Not `name`, which pino's tools take for the logger's own.
  return asker && { player: asker.player.id, playerName: asker.player.name, address: asker.address };
}

function resultOf({ code, gameId, tournament, seats, game, reason }: Room): object {
  const [X, O] = [seats.X, seats.O].map((seat) => seat?.id ?? "computer");
  return { room: code, game: gameId, tournament, X, O, winner: game?.winner ?? "none", reason };
}

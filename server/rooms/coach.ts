// Hints, reviews, and verdicts for practice.

import { replay } from "@tictactoe/shared/rules";
import { forEnding } from "../computer/analysis.js";
import type { Owner } from "../computer/search-pool.js";
import type { Follower, Handlers } from "../core/followers.js";
import { Refusal } from "../support/errors.js";
import { gameWithHelp, hint, playOrRefuse } from "./changes.js";
import { findGame } from "./lists.js";
import { engineFor } from "./room.js";
import type { RoomServices } from "./rooms.js";
import { recordView } from "./view.js";

export const COACH_HANDLERS: Handlers<"hint" | "review" | "judge", RoomServices> = {
  async hint({ room: code }, caller, { rooms }) {
    const room = await rooms.hub.read(code);
    const { id, moves } = gameWithHelp(room, caller.player, "A hint");
    const { move, outcome } = await rooms.pool.run("hint", engineFor(room.rules), moves, ownerFor(caller));
    await rooms.hub.change(code, (latest) => hint(latest, caller.player, id));
    caller.reply({ type: "hint", ...move, outcome });
  },

  /** Anybody may be given a replay's link, so it names a private tournament only to those who take part in that. */
  async review({ game }, caller, services) {
    const { rooms, tournaments } = services;
    const room = await findGame(game, services);
    // An address's reviews share as one player, so that a class's reviews do not all go before a game's next move.
    const owner = { address: caller.address, playerId: "reviews" };
    const analysis = await rooms.pool.run("review", engineFor(room.rules), room.game.moves, owner);
    const isHidden =
      room.private && room.tournament && !(await tournaments.takesPart(room.tournament, caller.player.id));
    const record = recordView(isHidden ? { ...room, tournament: undefined } : room);
    caller.reply({ type: "review", game: record, ...forEnding(analysis, room.game.state) });
  },

  /** The verdict on a move that could have been played in a finished game. */
  async judge({ game, ply, row, col }, caller, services) {
    const room = await findGame(game, services);
    const { moves } = room.game;
    if (ply >= moves.length) {
      throw new Refusal("bad_request", `"ply" must be less than ${moves.length}, the number of the game's moves.`);
    }
    const engine = engineFor(room.rules);
    const earlier = moves.slice(0, ply);
    playOrRefuse(replay(engine, earlier), { row, col });
    const verdict = await services.rooms.pool.run("judge", engine, [...earlier, [row, col]], ownerFor(caller));
    caller.reply({ type: "verdict", verdict });
  },
};

function ownerFor({ address, player }: Follower): Owner {
  return { address, playerId: player.id };
}

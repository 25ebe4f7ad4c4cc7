// A tournament played with the model alone.
import { requestSchema } from "@tictactoe/shared/protocol";
import { move, resign } from "../../../server/rooms/changes.js";
import { symbolToMove } from "../../../server/rooms/room.js";
import * as changes from "../../../server/tournaments/changes.js";
import { pair } from "../../../server/tournaments/pairing.js";
import { nextClockCheck } from "../../../server/tournaments/stored.js";
import { stopPairing } from "../../../server/tournaments/tournament.js";
import { tournamentView } from "../../../server/tournaments/view.js";
import { cell } from "../../support/cells.js";
import { context } from "../../support/rooms.js";

export const ORGANISER = { id: "organiser", name: "Organiser" };

/** A player with an id of the real length. */
export const player = (number) => ({ id: `player${number}`.padEnd(22, "_"), name: `Player ${number}` });

const CHANGES = { ...changes, stopPairing };
const DRAWN_GAME = [1, 2, 3, 5, 4, 6, 8, 7, 9];

/** Holds a tournament, the rooms of its games in progress by code, and the rooms of its finished games. */
export class TournamentRun {
  now = 1_000_000;
  rooms = new Map();
  finished = [];
  outages = [];
  /** The rounds in which each entrant has had a bye, by id. */
  byes = new Map();
  #codes = 0;

  constructor(options = {}) {
    const request = requestSchema.parse({ type: "tournament.create", ...options });
    this.tournament = { ...changes.open("T234567", ORGANISER, request), updatedAt: this.now };
  }

  get view() {
    return JSON.parse(JSON.stringify(tournamentView(this.tournament, this.now)));
  }

  get nextCheck() {
    return nextClockCheck(this.tournament, this.now);
  }

  /** Applies the change of that name, and checks that repeating it changes nothing. */
  apply(name, ...values) {
    const change = () => CHANGES[name](this.tournament, ...values, context(this.now));
    this.tournament = change();
    if (change() !== this.tournament) throw new Error(`A second ${name} changed the tournament.`);
    return this;
  }

  enter(...numbers) {
    for (const number of numbers) this.ready(player(number));
    return this;
  }

  /** Enters a player through a connection of their own. */
  ready(who) {
    return this.apply("enter", who, [who.id, 0]);
  }

  hangUp({ id }) {
    return this.apply("markAway", ([owner]) => owner === id);
  }

  /** Does what is due, as every write does before it pairs. */
  proceed() {
    return this.apply("proceed", { asOf: this.now, outages: this.outages }, this.now);
  }

  start() {
    return this.apply("start", ORGANISER);
  }

  /** Runs the pairing, and returns the new rooms. */
  pair(limit = Infinity) {
    const newCode = () => `R${String(++this.#codes).padStart(5, "0")}`;
    const { tournament, rooms } = pair(this.proceed().tournament, limit, newCode, context(this.now));
    this.tournament = tournament;
    for (const room of rooms) this.rooms.set(room.code, room);
    for (const { id, byeRound } of tournament.entrants) {
      if (byeRound) this.byes.set(id, (this.byes.get(id) ?? new Set()).add(byeRound));
    }
    return rooms;
  }

  /** Ends a game, with `X` or `O` as the loser or else in a draw, and records it. */
  end(room, loser, fault = undefined) {
    const at = context(this.now);
    const play = (before, number) => move(before, before.players[symbolToMove(before)], cell(number), at);
    return this.record(loser ? resign(room, room.players[loser], { fault }, at) : DRAWN_GAME.reduce(play, room));
  }

  record(ended) {
    this.rooms.delete(ended.code);
    this.finished.push(ended);
    return this.apply("recordResult", ended).proceed();
  }
}

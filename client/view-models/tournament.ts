// A tournament's view model.

import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { type Action, actionsIn, ignoreFailure, Model } from "./model.js";
import { entrantCountOf, mayEnter, type Part, pairingOf, partOf, standingOf } from "./standings.js";

const COST_OF_LEAVING = "With under half played, no game counts.";

export interface TournamentState {
  readonly tournament: TournamentSnapshot;
  /** Where the viewer stands. It knows of the end of their game before the snapshot does. */
  readonly part: Part;
  /** When an arena's time is up, or a Swiss stops waiting, by this device's time. */
  readonly endsAt?: number;
  /** The room of the viewer's game, from their pairing until they are ready for the next or put it away. */
  readonly ownRoom?: string;
  readonly closeReason?: string;
}

/** A tournament, for an entrant, its organiser or a spectator. Its event comes once for each game of the viewer's. */
export class TournamentModel extends Model<TournamentState, { type: "paired"; room: string }> {
  readonly client: Client;
  /** Whether the viewer plays from here, and so is taken to their games. Entering sets it. */
  takesPart: boolean;
  /** Set from the answer to `enter` until the viewer is paired. Meanwhile they are kept ready across reconnections. */
  isWaiting = false;
  #isEntering = false;
  #pairedRoom: string | undefined;
  /** The viewer's latest room whose game is known to be over. */
  #endedRoom: string | undefined;
  #unsubscribes: (() => void)[] = [];

  /** `tournament` is the server's reply to the request that made the client follow it. */
  constructor(client: Client, tournament: TournamentSnapshot, takesPart: boolean) {
    super({ tournament, part: partOf(tournament, client.player.id) });
    this.client = client;
    this.takesPart = takesPart;
  }

  get actions(): Action[] {
    const { client } = this;
    const { tournament, part, ownRoom } = this.state;
    const { code, state, standings, organiser } = tournament;
    const organising = (word: string, applies: boolean) => ({
      id: word,
      words: [word],
      isHidden: !applies || organiser !== client.player.id,
      refusal: notOrganiser(this, `${word} it`),
    });
    const anyway = `${entrantCountOf(tournament)}. Begin anyway?`;
    return actionsIn([
      part === "resting" && {
        id: "ready",
        label: "Next game",
        shortLabels: ["ready"],
        keys: ["enter"],
        isPrimary: true,
        run: () => this.enter().then(() => this.putAway(ownRoom)),
      },
      part === "spectator" &&
        mayEnter(tournament) && {
          id: "enter",
          label: "Take part",
          keys: ["e"],
          isPrimary: true,
          run: () => this.enter(),
        },
      {
        ...organising("start", state === "open"),
        label: "Start",
        shortLabels: ["begin"],
        keys: ["b"],
        help: "begin the games",
        isPrimary: true,
        question: standings.length < 2 ? { text: anyway, yes: "start", no: "carry on", inLines: false } : undefined,
        run: () => client.tournaments.start(code),
      },
      state === "open" && {
        ...organising("cancel", true),
        label: "Cancel",
        words: ["cancel", "finish"],
        help: "call it off; nobody is ranked",
        question: { text: "Cancel the tournament? Nobody is ranked.", yes: "cancel it", no: "keep it", inLines: false },
        run: () => client.tournaments.finish(code),
      },
      state !== "open" && {
        ...organising("finish", mayEnter(tournament)),
        label: "Finish",
        keys: ["f"],
        help: "pair nobody else; the games in progress are played out",
        question: {
          text: "Finish the tournament? Games in progress are played out.",
          yes: "finish",
          no: "carry on",
          inLines: false,
        },
        run: () => client.tournaments.finish(code),
      },
    ]);
  }

  /** Withdraws an entrant, who may be the viewer. It is disabled until one is chosen. */
  withdrawal(entrant: Standing | undefined): Action {
    const { client } = this;
    const { tournament } = this.state;
    const isOwn = entrant?.id === client.player.id;
    const name = plainText(entrant?.name ?? "");
    const refusal = isOwn ? undefined : notOrganiser(this, "withdraw somebody else");
    const cost = tournament.format === "round-robin" ? ` ${COST_OF_LEAVING}` : "";
    return {
      id: "withdraw",
      label: "Withdraw",
      keys: ["x"],
      words: ["withdraw"],
      help: isOwn ? "leave the tournament for good" : "take somebody out for good",
      question: {
        text: `Withdraw${isOwn ? "" : ` ${name}`}${tournament.state === "open" ? "?" : ` for good?${cost}`}`,
        yes: "withdraw",
        no: "carry on",
        inLines: isOwn && { text: "Leave this tournament for good?", declined: "You stay in." },
      },
      confirmation: isOwn ? undefined : `${name} is withdrawn.`,
      isDisabled: !entrant,
      isHidden: tournament.state === "finished" || entrant?.withdrawn || refusal !== undefined,
      refusal,
      run: () => entrant && client.tournaments.withdraw(tournament.code, entrant.id),
    };
  }

  /** Gives an entrant's place to another, who is the same person on a new device. It is disabled until both are chosen. */
  replacement(entrant: Standing | undefined, by: Standing | undefined): Action {
    const { client } = this;
    const { tournament } = this.state;
    const [name, newName] = [plainText(entrant?.name ?? ""), plainText(by?.name ?? "")];
    const refusal = notOrganiser(this, "replace an entrant");
    const cost = by && pairingOf(tournament, by.id) ? ` The game that ${newName} is playing is called off.` : "";
    return {
      id: "replace",
      label: "Replace",
      question: {
        text: `Give the place, name and score of ${name} to ${newName}?${cost}`,
        yes: "replace",
        no: "carry on",
      },
      confirmation: `${newName} now plays as ${name}, with that score.`,
      isDisabled: !entrant || !by,
      isHidden: refusal !== undefined,
      refusal,
      run: () => entrant && by && client.tournaments.replace(tournament.code, entrant.id, by.id),
    };
  }

  /** Reports the tournament as it stands, and then each change. */
  start(): void {
    const { client } = this;
    const { code } = this.state.tournament;
    this.#unsubscribes = [
      client.on("tournament", (tournament) => tournament.code === code && this.#receive(tournament)),
      client.on("closed", ({ room, reason }) => room === code && this.update({ closeReason: reason })),
      client.on("room", ({ code, game }) => {
        if (code === this.state.ownRoom && game?.turn === null)
          this.update({ part: this.#partIn(this.state.tournament) });
      }),
    ];
    this.#receive(client.tournaments.latest(code) ?? this.state.tournament);
  }

  /** Stops following. The client stays in the tournament until it is told to `leave`. */
  stop(): void {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
  }

  /** Enters, or comes back, and is ready for one game. Call it again once that game has ended. */
  async enter(): Promise<void> {
    this.takesPart = this.#isEntering = true;
    try {
      await this.client.tournaments.enter(this.state.tournament.code);
      this.isWaiting = !pairingOf(this.state.tournament, this.client.player.id);
    } finally {
      this.#isEntering = false;
    }
  }

  /** Stops showing a room as the viewer's own, unless their next pairing has taken its place. */
  putAway(room: string | undefined): void {
    if (room && room === this.state.ownRoom) this.update({ ownRoom: undefined });
  }

  #receive(tournament: TournamentSnapshot): void {
    const { id } = this.client.player;
    const room = pairingOf(tournament, id)?.room;
    const msLeft = tournament.endsInMs ?? tournament.waitEndsInMs;
    const endsAt = msLeft === undefined ? undefined : Date.now() + msLeft;
    const isNew = room !== undefined && room !== this.#pairedRoom;
    if (isNew) this.#pairedRoom = room;
    const ownRoom = isNew ? room : this.state.ownRoom;
    this.update(
      { tournament, endsAt, ownRoom, part: this.#partIn(tournament) },
      isNew ? [{ type: "paired", room }] : [],
    );
    // One who is withdrawn before the start leaves the standings, and must not enter again unasked.
    const own = standingOf(tournament, id);
    if (room || !own || own.withdrawn || !mayEnter(tournament)) this.isWaiting = false;
    // The server takes a player whose connection has dropped to be away.
    if (this.isWaiting && !this.#isEntering && !own?.ready) {
      this.enter().catch((error: unknown) => {
        ignoreFailure(error);
        this.isWaiting = false;
      });
    }
  }

  #partIn(tournament: TournamentSnapshot): Part {
    const { id } = this.client.player;
    const room = pairingOf(tournament, id)?.room;
    if (room && this.client.room(room)?.game?.turn === null) this.#endedRoom = room;
    if (room && room === this.#endedRoom) return mayEnter(tournament) ? "resting" : "done";
    return partOf(tournament, id);
  }
}

/** Why a player may not do what only the organiser can; `undefined` if they may. Each name is its own player. */
function notOrganiser({ state, client: { player } }: TournamentModel, action: string): string | undefined {
  const { code, organiser } = state.tournament;
  if (organiser === player.id) return undefined;
  return plainText(
    `Only the organiser of ${code} can ${action}, and you are ${player.name}. ` +
      "If you opened it from this computer's terminal, give --name with the name that you had then.",
  );
}

// Entering a tournament, or organising one, in line mode.

import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import { didYouMean } from "@tictactoe/shared/suggest";
import { quote } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { comeBackCommand, leavingAdvice } from "../terminal/share.js";
import { nameOf } from "../text/room.js";
import { ownPartOf, tournamentCloseReasonOf } from "../text/tournament.js";
import type { Action } from "../view-models/model.js";
import { isEntrant, pairingOf, partOf, standingOf } from "../view-models/standings.js";
import { TournamentModel } from "../view-models/tournament.js";
import { giveUpAfterOutage, type LineContext, LineGame } from "./line-game.js";
import { replayInLines } from "./line-replay.js";
import {
  actionFor,
  confirmationOf,
  findEntrant,
  helpOn,
  meansQuit,
  printRefusal,
  type Unconfirmed,
  wordIn,
  wordsOf,
  yesOrNo,
} from "./prompts.js";
import { overviewOf, progressLine, TournamentReporter } from "./tournament-reporter.js";

/** Enters a tournament, and plays its games one after another. */
export async function enterInLines(context: LineContext, client: Client, first: TournamentSnapshot): Promise<void> {
  const { input, output, links, stopped } = context;
  const { id, name } = client.player;
  const model = new TournamentModel(client, first, true);
  const comeBack = `You are still entered. Come back with: ${comeBackCommand(links, name, "join", first.code)}`;
  output.say(...variantOf(first.rules).explanation, ...organiserAdvice(context, client, first));
  const givenUp = giveUpAfterOutage(client, () => input.hasEnded, comeBack);
  await Promise.race([new LineTournament(model, input, output).run(), stopped, givenUp]);
  const { tournament } = model.state;
  if (tournament.state === "finished") return printEnd(context, client, tournament);
  if (!isEntrant(tournament, id)) return output.say("You have been withdrawn.");
  output.say(...(partOf(tournament, id) === "playing" ? ["Your game's clock is still running."] : []), comeBack);
}

/** Follows a tournament for its organiser, who can type `start`, `finish` and `withdraw NAME`. */
export async function organiseInLines(context: LineContext, client: Client, first: TournamentSnapshot): Promise<void> {
  const { input, output, links, stopped } = context;
  const { id, name } = client.player;
  const model = new TournamentModel(client, first, false);
  if (first.state !== "finished" && first.standings.length > 0) output.say(...overviewOf(first, id));
  output.say(...organiserAdvice(context, client, first));
  await Promise.race([new LineTournament(model, input, output).run(), stopped]);
  if (model.state.tournament.state === "finished") return printEnd(context, client, model.state.tournament);
  output.say(`The tournament is kept. Come back with: ${comeBackCommand(links, name, "watch", first.code)}`);
}

function organiserAdvice({ isHosting }: LineContext, client: Client, tournament: TournamentSnapshot): string[] {
  const { organiser, state } = tournament;
  if (organiser !== client.player.id || state === "finished") return [];
  const start = state === "open" ? "start when everybody is in, " : "";
  return [leavingAdvice(isHosting), `Type ${start}finish to end it early, withdraw NAME, or help.`];
}

async function printEnd(context: LineContext, client: Client, tournament: TournamentSnapshot): Promise<void> {
  const { input, output, links } = context;
  const { id } = client.player;
  if (tournament.cancelled) return output.say(ownPartOf(tournament, id));
  output.say(
    ...overviewOf(tournament, id),
    ...(standingOf(tournament, id) ? [ownPartOf(tournament, id)] : []),
    `Who beat whom, and the games: ${links.commandFor("tournament", "results", tournament.code)}`,
  );
  if (!links.isSharing || !input.isTyped) return;
  output.say("Your guests can see the results and replays while this terminal stays. Type quit when they have.");
  while (!meansQuit(wordIn((await input.next()) ?? "quit")));
}

const NEXT_GAME = "Press Enter for your next game (or type replay, withdraw or quit):";
const HELP_WIDTH = 15;
const WORDS = "standings replay quit help withdraw".split(" ");

/** An entrant's or an organiser's side of a tournament, in line mode: their games, and what comes between them. */
class LineTournament {
  readonly #model: TournamentModel;
  readonly #input: LineReader;
  readonly #output: Output;
  readonly #reporter: TournamentReporter;
  /** The player's latest game here. It is over, except while `#isInGame`. */
  #lastGame: { room: string; id: string | undefined } | undefined;
  #isInGame = false;
  #owesStandings = false;
  #unconfirmed: Unconfirmed | undefined;
  #isLeaving = false;

  /** If the model `takesPart`, the player enters, and plays their games. */
  constructor(model: TournamentModel, input: LineReader, output: Output) {
    const detail = model.takesPart ? "entrants" : "games";
    this.#model = model;
    this.#input = input;
    this.#output = output;
    this.#reporter = new TournamentReporter(output, model.state.tournament, detail, () => input.interrupt());
  }

  get #tournament(): TournamentSnapshot {
    return this.#model.state.tournament;
  }

  get #playerId(): string {
    return this.#model.client.player.id;
  }

  /** Goes on until the tournament is over, or the player leaves or is withdrawn. It rejects if they may not enter. */
  async run(): Promise<void> {
    this.#model.subscribe(() => {
      if (this.#isInGame) return;
      this.#reporter.update(this.#tournament);
      this.#input.interrupt();
    });
    this.#model.start();
    try {
      if (this.#model.takesPart) await this.#enter();
      while (!this.#isLeaving && this.#model.client.status !== "closed") {
        const room = this.#model.takesPart ? pairingOf(this.#tournament, this.#playerId)?.room : undefined;
        const isOut = this.#model.takesPart && !isEntrant(this.#tournament, this.#playerId);
        const { closeReason } = this.#model.state;
        if (closeReason) throw new Error(tournamentCloseReasonOf(closeReason));
        if (room && room !== this.#lastGame?.room) await this.#play(room);
        // The game is over, and its result is on its way into the standings.
        else if (room) await this.#input.changed();
        else if (this.#tournament.state === "finished" || isOut) break;
        else await this.#betweenGames().catch((error: unknown) => printRefusal(error, this.#output));
        await this.#output.ready();
      }
    } finally {
      this.#model.stop();
      this.#reporter.stop();
    }
  }

  async #enter(): Promise<void> {
    await this.#model.enter();
    const isWaiting = this.#model.isWaiting && this.#tournament.state !== "finished";
    if (isWaiting) this.#output.say(ownPartOf(this.#tournament, this.#playerId));
  }

  async #play(code: string): Promise<void> {
    const { client } = this.#model;
    this.#isInGame = this.#owesStandings = true;
    this.#unconfirmed = undefined;
    this.#reporter.stop();
    const room = await client.join(code).catch((error: unknown) => printRefusal(error, this.#output));
    this.#lastGame = { room: code, id: room?.game?.id };
    if (room) {
      const [own, other] = room.players.X?.id === this.#playerId ? (["X", "O"] as const) : (["O", "X"] as const);
      this.#output.say(
        "",
        `${this.#output.bell}You play ${nameOf(room, other)}, as ${own}. Type help to see how to move.`,
      );
      const game = new LineGame(client, room, this.#input, this.#output);
      await game.run();
      const { state } = game.model;
      this.#isLeaving = !state.closeReason && state.room.game?.turn !== null;
      if (!this.#isLeaving) await client.leave(code);
    }
    // An Enter that was pressed during the game must not start the next one's clock.
    while (this.#input.isTyped && this.#input.take() !== undefined);
    this.#isInGame = false;
  }

  /** Prints what is due, and then uses one line or waits for a change. */
  async #betweenGames(): Promise<void> {
    const input = this.#input;
    if (this.#owesStandings) {
      this.#output.say(...overviewOf(this.#tournament, this.#playerId));
      if (this.#model.state.part === "done") this.#output.say(ownPartOf(this.#tournament, this.#playerId));
    }
    this.#owesStandings = false;
    const isResting = !this.#model.isWaiting && this.#model.takesPart && this.#model.state.part === "resting";
    if (this.#unconfirmed || isResting) this.#output.prompt(this.#unconfirmed?.prompt ?? NEXT_GAME);
    // While a script waits for a game, its next lines are that game's moves.
    const holdsMoves = this.#model.takesPart && !isResting && !input.isTyped;
    const line = input.take((text, index) => index === 0 && (!holdsMoves || this.#actionIn(text) !== undefined));
    if (line !== undefined) await this.#use(line, isResting);
    else if (isResting && input.isExhausted) this.#isLeaving = true;
    else await input.changed();
  }

  async #use(line: string, isResting: boolean): Promise<void> {
    const word = wordIn(line);
    const unconfirmed = this.#unconfirmed;
    const action = this.#actionIn(line);
    this.#unconfirmed = undefined;
    this.#output.answered(line, this.#input.isTyped);
    if (unconfirmed && (yesOrNo(word) || actionFor(word, [unconfirmed.action])))
      await this.#perform(unconfirmed.action);
    else if (meansQuit(word)) this.#isLeaving = true;
    else if (unconfirmed) this.#output.say(unconfirmed.declined);
    else if (isResting && (word === "" || word === "next" || yesOrNo(word))) await this.#enter();
    else if (word === "r" || word === "replay") await this.#replay();
    else if (typeof action === "string") this.#output.say(action);
    else if (action) {
      this.#unconfirmed = confirmationOf(action, this.#input);
      if (!this.#unconfirmed) await this.#perform(action);
    } else if (word !== "") this.#output.say(...this.#answerTo(line));
  }

  /** The action that a line names, or a sentence if it does not say which entrant that is for. */
  #actionIn(line: string): Action | string | undefined {
    const [, first = "", name] = /^\s*(\S+)(?:\s+(\S.*))?/.exec(line) ?? [];
    if (wordIn(first) !== "withdraw") return actionFor(wordIn(line), this.#model.actions);
    const entrant = name ? findEntrant(this.#tournament, name) : standingOf(this.#tournament, this.#playerId);
    if (!entrant) return "You are not entered. To withdraw somebody else, type withdraw and their name.";
    return typeof entrant === "string" ? entrant : this.#model.withdrawal(entrant);
  }

  /** If the action changes nothing that would be reported, it says how the tournament stands. */
  async #perform({ refusal, run, confirmation }: Action): Promise<void> {
    if (refusal) return this.#output.say(refusal);
    const stage = (): string => [this.#tournament.state, this.#tournament.finishing, this.#model.state.part].join();
    const before = stage();
    await run?.();
    if (confirmation || stage() === before)
      this.#output.say(confirmation ?? progressLine(this.#tournament, this.#playerId));
  }

  #answerTo(line: string): string[] {
    const word = wordIn(line);
    if (word === "help" || word === "?") return helpFor(this.#model);
    if (["standings", "results", "s"].includes(word)) return overviewOf(this.#tournament, this.#playerId);
    const words = [...WORDS, ...wordsOf(this.#model.actions)];
    return [`${quote(line.trim())} is not one of the choices: type help.${didYouMean(word, words)}`];
  }

  async #replay(): Promise<void> {
    const id = this.#lastGame?.id;
    if (!id) return this.#output.say("You have not finished a game here yet.");
    if (this.#model.isWaiting)
      return this.#output.say("Your next game may begin at any moment, so a replay has to wait.");
    const next = await replayInLines(await this.#model.client.review(id), this.#playerId, this.#output, this.#input);
    if (next) this.#output.say("Playing on has to wait until you have left the tournament.");
  }
}

function helpFor(model: TournamentModel): string[] {
  const own = standingOf(model.state.tournament, model.client.player.id);
  const isAllowed = ({ refusal }: Action): boolean => !refusal;
  const entrant = ["  Enter          be ready for your next game", "  replay         go through your last game"];
  return [
    ...(own ? [...entrant, ...helpOn([model.withdrawal(own)], HELP_WIDTH)] : []),
    ...helpOn(model.actions.filter(isAllowed), HELP_WIDTH),
    ...helpOn([model.withdrawal(undefined)].filter(isAllowed), HELP_WIDTH, " NAME"),
    "  standings      show the standings, and the games in progress",
    "  quit           leave for now",
  ];
}

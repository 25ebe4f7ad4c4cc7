// Playing in line mode.

import { setTimeout as sleep } from "node:timers/promises";
import { OFFER_KINDS, type RoomOptions, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { isThreeByThree, MoveNotationError, parseMove, variantOf } from "@tictactoe/shared/rules";
import { plainText, quote } from "@tictactoe/shared/text";
import { within } from "../api/async.js";
import type { Client } from "../api/client.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { exitMessage, invitation, type ShareLinks } from "../terminal/share.js";
import { nameProblem, suggestName } from "../text/choices.js";
import { counted } from "../text/phrases.js";
import { cellName, nameOf } from "../text/room.js";
import { assistedNoteOf, hintOf, levelOfferOf } from "../text/viewpoint.js";
import { forcedBoard } from "../view-models/game.js";
import { type Action, ignoreFailure } from "../view-models/model.js";
import { RoomModel } from "../view-models/room.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { type Connector, type TakenSeat, takeOtherSeat } from "../view-models/seats.js";
import { mayAskRematch, mayResume, ownSymbols, symbolToPlay } from "../view-models/viewpoint.js";
import { replayInLines } from "./line-replay.js";
import { narrate } from "./line-watch.js";
import {
  actionFor,
  answerAboutBoard,
  ask,
  confirmationOf,
  helpFor,
  meansQuit,
  printRefusal,
  type Unconfirmed,
  wordIn,
  wordMeantBy,
  yesOrNo,
} from "./prompts.js";

/** How long quitting may wait for the server. */
const LEAVE_MS = 1000;

/** What line mode needs from the command that runs it. */
export interface LineContext {
  readonly input: LineReader;
  readonly output: Output;
  readonly connector: Connector;
  readonly links: ShareLinks;
  /** Whether this process is the server in use. */
  readonly isHosting: boolean;
  /** Resolves when the process is asked to end, and rejects when the connection has failed for good. */
  readonly stopped: Promise<void>;
}

/** Plays in a seat, in line mode, until the player leaves or the room closes. A variant's rule is told once. */
export async function playInLines(context: LineContext, first: TakenSeat, isRuleTold = false): Promise<void> {
  const { input, output, links, stopped } = context;
  const seat = first.offersOtherSeat ? await offerOtherSeat(context, first) : first;
  if (!seat) return output.say(exitMessage(links, first.client.player.name, true));

  const { client, room } = seat;
  const rule = isRuleTold ? [] : variantOf(room.rules).explanation;
  const mayShare = !room.game && room.opponent === "friend" && links.forGuests(client).isLocalOnly;
  const advice = mayShare ? ["For a friend on another computer or a phone, start with --share."] : [];
  output.say(...invitation(links, seat), ...advice, ...rule, "Type help to see how to move.", "");

  const game = new LineGame(client, room, input, output);
  const givenUp = giveUpAfterOutage(client, () => input.hasEnded, exitMessage(links, client.player.name, true));
  const next = await Promise.race([game.run(), stopped, givenUp]);
  const { state } = game.model;
  if (next) {
    await client.leave(state.room.code);
    return playInLines(context, { client, room: await client.create(next) }, true);
  }
  // Leaving withdraws or declines a rematch.
  if (state.room.game?.rematch && client.status === "connected")
    await within(LEAVE_MS, client.leave(state.room.code).catch(ignoreFailure));
  if (!state.closeReason) output.say(exitMessage(links, client.player.name, mayResume(state)));
}

/** Returns the seat that the player chooses, or `undefined` if they quit. */
async function offerOtherSeat(
  { input, output, connector }: LineContext,
  own: TakenSeat,
): Promise<TakenSeat | undefined> {
  const ownName = own.client.player.name;
  output.say(`This is your own room, ${plainText(ownName)}.`);
  for (; ; await output.ready()) {
    const line = await ask("Take the other seat under another name? (type the name, or yes/no)", input, output);
    if (meansQuit(wordIn(line))) return undefined;
    const answer = yesOrNo(wordIn(line));
    if (answer === false) return own;
    const name = answer ? suggestName(ownName) : line.trim();
    const problem = nameProblem(name, ownName);
    if (!problem) return takeOtherSeat(connector, own, name);
    if (name !== "") output.say(problem);
  }
}

const LIMIT_SECONDS = 60;

/**
 * Rejects, with some advice, once the client has been reconnecting for a minute while `isUnattended` held.
 * A script should fail in the end, whereas a person can wait for as long as they like.
 */
export async function giveUpAfterOutage(client: Client, isUnattended: () => boolean, advice: string): Promise<never> {
  for (let seconds = 0; seconds < LIMIT_SECONDS; await sleep(1000, undefined, { ref: false })) {
    seconds = client.status === "reconnecting" && isUnattended() ? seconds + 1 : 0;
  }
  throw new Error(`${client.url} has not come back. ${advice}`);
}

/** A clock of at least this many seconds gets an early warning as well as the last. */
const LONG_CLOCK_SECONDS = 60;
const EARLY_WARNING_SECONDS = 30;
const LAST_WARNING_SECONDS = 10;

const PLACE_WORDS = "top bottom left right middle centre center".split(" ");

/** A player's side of a room, in line mode: it prints what happens, and takes each line when it is due. */
export class LineGame {
  readonly model: RoomModel;
  readonly #input: LineReader;
  readonly #output: Output;
  #warnings: NodeJS.Timeout[] = [];
  #requestsInFlight = 0;
  /** Whether a move or a resignation has been sent, and not yet answered. */
  #isTurnEnding = false;
  #unconfirmed: Unconfirmed | undefined;
  #isLeaving = false;
  #nextGame: RoomOptions | undefined;
  /** What a request threw that was neither a refusal nor a closed connection. `run` rejects with it. */
  #bug: { error: unknown } | undefined;
  /** The prompt shows the time that was left at the last output. A live clock would reprint the prompt every second. */
  #printedAt = 0;
  /** The id of the last game that the player was told does not count. */
  #assistedGame: string | undefined;

  constructor(client: Client, room: RoomSnapshot, input: LineReader, output: Output) {
    this.model = new RoomModel(client, room, { role: "player", isUnattended: !input.isTyped });
    this.#input = input;
    this.#output = output;
  }

  /**
   * Plays until the player leaves, the input runs out when a line is due, or the room or the client closes.
   * Returns the game to go on to, if an action led to one.
   */
  async run(): Promise<RoomOptions | undefined> {
    const { model } = this;
    const unsubscribe = model.subscribe((events) => {
      for (const event of events) this.#show(event);
      this.#input.interrupt();
    });
    model.start(this.#output);
    try {
      while (!this.#isLeaving && !this.#nextGame && !model.state.closeReason && model.client.status !== "closed") {
        const prompt = this.#prompt();
        if (prompt) this.#output.prompt(prompt);
        const line = prompt ? this.#input.take() : this.#input.take((typed) => this.#isUrgent(typed));
        if (line !== undefined) await this.#use(line);
        else if (prompt && this.#input.isExhausted) break;
        else await this.#input.changed();
        // Each line that is taken prints more, so none is taken while the output is not being read.
        await this.#output.ready();
        if (this.#bug) throw this.#bug.error;
      }
    } finally {
      unsubscribe();
      model.stop();
      for (const timer of this.#warnings) clearTimeout(timer);
    }
    return this.#nextGame;
  }

  get #isWaiting(): boolean {
    return this.#requestsInFlight > 0 || this.model.state.isLevelAwaited === true;
  }

  #show(event: RoomEvent): void {
    const lines = this.#linesFor(event);
    if (lines.length > 0) this.#say(...lines);
    if (event.type === "ended" || event.type === "started") this.#unconfirmed = undefined;
    if (event.type !== "snapshot") return;
    const { tournament, turnSeconds, clock, game } = event.room;
    const note = game?.id !== this.#assistedGame && assistedNoteOf(this.model.state);
    if (note) {
      this.#assistedGame = game?.id;
      this.#say(note);
    }
    // What follows a tournament's game is up to `LineTournament`.
    if (tournament && game?.turn === null) this.#isLeaving = true;
    this.#printedAt = Date.now();
    this.#setWarnings(turnSeconds ?? clock?.seconds ?? 0, (symbolToPlay(this.model.state) && game?.turnEndsInMs) || 0);
  }

  /** Warns before a turn's time runs out: at 10 s left, or halfway if that is later, and at 30 s too on a long clock. */
  #setWarnings(turnSeconds: number, msLeft: number): void {
    const last = Math.min(LAST_WARNING_SECONDS, Math.ceil(turnSeconds / 2));
    for (const timer of this.#warnings) clearTimeout(timer);
    this.#warnings = (turnSeconds >= LONG_CLOCK_SECONDS ? [EARLY_WARNING_SECONDS, last] : [last])
      .filter((seconds) => seconds * 1000 < msLeft)
      .map((seconds) => setTimeout(() => this.#warn(seconds), msLeft - seconds * 1000));
  }

  #linesFor(event: RoomEvent): string[] {
    const { state } = this.model;
    const { rules } = state.room;
    if (event.type === "hint") return [hintOf(event.hint, rules, cellName(event.hint, rules))];
    if (event.type === "levelOffered") return [`${levelOfferOf(state, event.level)} Type next to try it.`];
    // Spectators leave when a game ends. A person who is being asked to play again is not interrupted to count them.
    if (event.type === "presence" && this.#input.isTyped && mayAskRematch(state))
      return narrate({ ...event, before: { ...event.before, spectators: event.after.spectators } }, this.#output);
    const lines = narrate(event, this.#output);
    if (event.type === "offered" && event.offer.kind !== "rematch") {
      const isOwn = ownSymbols(state).includes(event.offer.by);
      return [
        ...lines,
        isOwn ? "Type withdraw to withdraw it." : `Type ${plainText(event.offer.kind)} to accept, or decline.`,
      ];
    }
    const offersReplay = event.type === "ended" && !event.room.tournament;
    return offersReplay ? [...lines, "Type r for a replay that shows where it was decided."] : lines;
  }

  #warn(seconds: number): void {
    // While the server is away, the time left is not known.
    if (this.#isTurnEnding || this.model.client.status !== "connected") return;
    this.#output.interject(`${this.#output.bell}${counted(seconds, "second")} left.`);
  }

  /** The action that a yes would take, if the player is being asked about one. */
  get #asked(): Action | undefined {
    return this.#unconfirmed?.action ?? this.model.actions.find(({ prompt }) => prompt);
  }

  #prompt(): string | undefined {
    if (this.#isWaiting) return undefined;
    if (this.#asked) return this.#unconfirmed?.prompt ?? `${this.#asked.prompt} (yes/no)`;
    const { state } = this.model;
    const symbol = symbolToPlay(state);
    if (!symbol) return undefined;
    const msLeft = state.turnEndsAt === undefined ? undefined : Math.max(0, state.turnEndsAt - this.#printedAt);
    const time = msLeft === undefined ? "" : ` (${Math.ceil(msLeft / 1000)} s left)`;
    return `${nameOf(state.room, symbol)} (${symbol}), your move${time}:`;
  }

  #say(...lines: string[]): void {
    this.#printedAt = Date.now();
    this.#output.say(...lines);
  }

  /** Whether a line is used out of turn. A person may quit, resign or ask a question at any time; a script may not. */
  #isUrgent(line: string): boolean {
    const word = wordIn(line);
    const action = actionFor(word, this.model.actions);
    // A line pasted after a move waits for that move's answer, unless the server is away.
    const isAnswerNear = this.#isWaiting && this.model.client.status === "connected";
    // An offer that waited for the turn would be made on another board.
    const isOffer = OFFER_KINDS.some((kind) => kind === action?.id);
    const needsNoTurn = action
      ? isOffer || (!action.isDisabled && !action.refusal)
      : meansQuit(word) || this.#answerTo(word);
    return this.#input.isTyped && !isAnswerNear && Boolean(needsNoTurn);
  }

  /** The answer to a word that asks for help, or about the board. */
  #answerTo(word: string): string[] | undefined {
    const { state, actions } = this.model;
    return ["help", "?"].includes(word)
      ? helpFor(state.room, actions)
      : answerAboutBoard(word, state.room, this.#output);
  }

  async #use(line: string): Promise<void> {
    this.#output.answered(line, this.#input.isTyped);
    const word = wordIn(line);
    const answer = this.#answerTo(word);
    const action = actionFor(word, this.model.actions);
    if (meansQuit(word)) this.#isLeaving = true;
    else if (answer) this.#say(...answer);
    else if (action) {
      this.#unconfirmed = confirmationOf(action, this.#input);
      if (!this.#unconfirmed) await this.#perform(action);
    } else if (line.trim() !== "") await (this.#asked ? this.#decide(this.#asked, line) : this.#move(line));
  }

  #move(line: string): void {
    const { client, state, actions } = this.model;
    const { room } = state;
    try {
      const move = parseMove(line, room.rules, forcedBoard(room.game));
      this.#isTurnEnding = true;
      this.#send(client.move(room, move), `${quote(line.trim())}: `);
    } catch (error) {
      if (!(error instanceof MoveNotationError)) throw error;
      this.#say(error.message + wordMeantBy(line, isThreeByThree(room.rules) ? PLACE_WORDS : [], actions));
    }
  }

  /** A no to a confirmation changes nothing. A no to what the room proposes leaves it. */
  async #decide(action: Action, line: string): Promise<void> {
    const isYes = yesOrNo(wordIn(line));
    if (isYes === undefined) {
      const meant = wordMeantBy(line, ["yes", "no"], this.model.actions);
      return this.#say(`${quote(line.trim())} is not an answer: type yes or no.${meant}`);
    }
    const declined = this.#unconfirmed?.declined;
    this.#unconfirmed = undefined;
    if (isYes) await this.#perform(action);
    else if (declined) this.#say(declined);
    else this.#isLeaving = true;
  }

  async #perform({ refusal, question, run, leadsTo }: Action): Promise<void> {
    const { client } = this.model;
    if (refusal) return this.#say(refusal);
    this.#isTurnEnding = run !== undefined && question !== undefined;
    const done = Promise.resolve(run?.());
    if (!leadsTo) return this.#send(done);
    try {
      await done;
      this.#nextGame =
        leadsTo.type === "game"
          ? leadsTo.options
          : await replayInLines(await client.review(leadsTo.gameId), client.player.id, this.#output, this.#input);
    } catch (error) {
      printRefusal(error, this.#output);
    }
  }

  /** Holds further lines until the request is answered. A refusal is printed, and play goes on. */
  #send(request: Promise<unknown>, preface = ""): void {
    this.#requestsInFlight++;
    request
      .catch((error: unknown) => printRefusal(error, { say: (line) => this.#say(line) }, preface))
      .catch((error: unknown) => {
        this.#bug = { error };
      })
      .finally(() => {
        this.#requestsInFlight--;
        this.#isTurnEnding = false;
        this.#input.interrupt();
      });
  }
}

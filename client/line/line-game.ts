import type { GameSnapshot, RoomOptions, RoomSnapshot } from "@tictactoe/shared/protocol";
import { MoveNotationError, Player, parseMove } from "@tictactoe/shared/rules";
import { plainText, quote } from "@tictactoe/shared/text";
import { RequestError } from "../api/errors.js";
import type { FollowedRoom, RoomEvent } from "../game/followed-room.js";
import { levelToOffer, mayEarnNextLevel, sameGameAt } from "../game/next-level.js";
import { isRequestFailure } from "../game/request-failure.js";
import { playOn } from "../game/review.js";
import { forcedBoard } from "../game/ultimate.js";
import { mayAskRematch, symbolToPlay } from "../game/viewpoint.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { lineHintOf } from "../text/hint.js";
import { counted } from "../text/numbers.js";
import { nameOf } from "../text/room.js";
import { levelOfferOf } from "../text/viewpoint.js";
import { answerAboutBoard, asksAboutBoard } from "./board-questions.js";
import { ClockWarnings } from "./clock-warnings.js";
import { replayInLines } from "./line-replay.js";
import { narrate } from "./narrate.js";
import {
  helpFor,
  meansQuit,
  notYesOrNo,
  PLAY_AGAIN,
  promptPlayerMove,
  REALLY_RESIGN,
  wordIn,
  wordMeantForMove,
  yesOrNo,
} from "./prompts.js";

/** What the player is being asked, and what to do with their answer. */
interface Question {
  readonly prompt: string;
  answer(line: string): void;
}

/** A player's side of a room, in line mode: it prints what happens, and takes each line when it is due. */
export class LineGame {
  readonly #followed: FollowedRoom;
  readonly #input: LineReader;
  readonly #output: Output;
  readonly #warnings = new ClockWarnings((seconds) => this.#warn(seconds));
  #requestsInFlight = 0;
  /** Whether a move or a resignation has been sent, and not yet answered. */
  #isTurnEnding = false;
  /** Whether the player has typed `resign`, and has yet to say that they mean it. */
  #isAskingToResign = false;
  #isLeaving = false;
  #playOn: RoomOptions | undefined;
  /** The game against a stronger level that is on offer. */
  #nextLevel: RoomOptions | undefined;
  /** A replay, which takes the input until it is done. */
  #replaying: Promise<void> | undefined;
  /** What a request threw that was neither a refusal nor a closed connection. `run` rejects with it. */
  #bug: { error: unknown } | undefined;
  // The prompt shows the time that was left at the last output. A live clock would reprint the prompt every second.
  #snapshotAt = 0;
  #printedAt = 0;

  constructor(followed: FollowedRoom, input: LineReader, output: Output) {
    this.#followed = followed;
    this.#input = input;
    this.#output = output;
  }

  /**
   * Plays until the player leaves, the input runs out when a line is due, or the room or the client closes.
   * Returns the game to go on to, if they chose one in a replay or took the next level.
   */
  async run(): Promise<RoomOptions | undefined> {
    this.#followed.follow((event) => this.#show(event), this.#output);
    try {
      while (!this.#isLeaving && !this.#followed.isClosed && this.#followed.client.status !== "closed") {
        const question = this.#question();
        if (question) this.#output.prompt(question.prompt);
        const line = question ? this.#input.take() : this.#input.take((typed) => this.#isUrgent(typed));
        if (line !== undefined) this.#use(line, question);
        else if (question && this.#input.isExhausted) break;
        else await this.#input.changed();
        await this.#replaying;
        // Each line that is taken prints more, so none is taken while the output is not being read.
        await this.#output.ready();
        if (this.#bug) throw this.#bug.error;
      }
    } finally {
      this.#followed.stop();
      this.#warnings.stop();
    }
    return this.#playOn;
  }

  #show(event: RoomEvent): void {
    const lines = narrate(this.#withoutSpectatorCount(event), this.#output);
    if (lines.length > 0) this.#say(...lines);
    // What follows a tournament's game is up to `LineTournament`.
    if (event.type === "snapshot" && event.room.tournament && event.room.game?.turn === null) this.#isLeaving = true;
    if (event.type === "ended" && !event.room.tournament)
      this.#say("Type r for a replay that shows where it was decided.");
    if (event.type === "ended") this.#offerNextLevel(event.room, event.game);
    if (event.type === "ended" || event.type === "started") this.#isAskingToResign = false;
    if (event.type === "started") this.#nextLevel = undefined;
    if (event.type === "snapshot") this.#readClock(event.room);
    this.#input.interrupt();
  }

  /** Spectators leave when a game ends. A person who is being asked to play again is not interrupted to count them. */
  #withoutSpectatorCount(event: RoomEvent): RoomEvent {
    if (event.type !== "presence" || !this.#input.isTyped || !mayAskRematch(this.#followed)) return event;
    return { ...event, before: { ...event.before, spectators: event.after.spectators } };
  }

  /** Only a person is told, so a script's games cost no extra request. */
  #offerNextLevel(room: RoomSnapshot, game: GameSnapshot): void {
    const { client, playerId } = this.#followed;
    if (!this.#input.isTyped || !mayEarnNextLevel({ room, playerId }, game)) return;
    const offer = client.history().then(({ games }) => {
      const level = levelToOffer(games, client.player.id);
      this.#nextLevel = level && sameGameAt(level, room);
      if (level) this.#say(`${levelOfferOf(level)} Type next to try it.`);
    });
    this.#send(offer);
  }

  #readClock({ turnSeconds, game }: RoomSnapshot): void {
    this.#snapshotAt = this.#printedAt = Date.now();
    const msLeft = symbolToPlay(this.#followed) && game?.turnEndsInMs;
    if (turnSeconds && msLeft) this.#warnings.start(turnSeconds, msLeft);
    else this.#warnings.stop();
  }

  #warn(seconds: number): void {
    // While the server is away, the time left is not known.
    if (this.#isTurnEnding || this.#followed.client.status !== "connected") return;
    this.#output.interject(`${this.#output.bell}${counted(seconds, "second")} left.`);
  }

  #question(): Question | undefined {
    if (this.#requestsInFlight > 0) return undefined;
    const { room } = this.#followed;
    const symbol = symbolToPlay(this.#followed);
    if (this.#isAskingToResign) return { prompt: REALLY_RESIGN, answer: (line) => this.#answerResign(line) };
    if (mayAskRematch(this.#followed)) return { prompt: PLAY_AGAIN, answer: (line) => this.#answerPlayAgain(line) };
    if (!symbol) return undefined;
    const prompt = promptPlayerMove(new Player(nameOf(room, symbol), symbol), this.#msLeft());
    return { prompt, answer: (line) => this.#move(line) };
  }

  #msLeft(): number | undefined {
    const given = this.#followed.room.game?.turnEndsInMs;
    return given === undefined ? undefined : Math.max(0, given - (this.#printedAt - this.#snapshotAt));
  }

  #say(...lines: string[]): void {
    this.#printedAt = Date.now();
    this.#output.say(...lines);
  }

  /** Whether a line is used out of turn. A person may quit, resign or ask a question at any time; a script may not. */
  #isUrgent(line: string): boolean {
    const word = wordIn(line);
    // A line pasted after a move waits for that move's answer, unless the server is away.
    const isAnswerNear = this.#requestsInFlight > 0 && this.#followed.client.status === "connected";
    const needsNoTurn = meansQuit(word) || asksAboutBoard(word) || ["help", "?", "resign"].includes(word);
    return this.#input.isTyped && !isAnswerNear && needsNoTurn;
  }

  #use(line: string, question: Question | undefined): void {
    this.#output.answered(line, this.#input.isTyped);
    const word = wordIn(line);
    const { client, room } = this.#followed;
    if (meansQuit(word)) this.#isLeaving = true;
    else if (word === "help" || word === "?") this.#say(...helpFor(room));
    else if (asksAboutBoard(word)) this.#say(...answerAboutBoard(word, room, this.#output));
    else if (word === "next" && this.#nextLevel) this.#goOnTo(this.#nextLevel);
    else if (word === "undo") this.#send(client.undo(room));
    else if (word === "hint") this.#send(client.hint(room).then((hint) => this.#say(lineHintOf(hint, room.rules))));
    else if (["r", "replay"].includes(word) && room.game?.turn === null) this.#replaying = this.#replay(room.game.id);
    else if (word === "replay") this.#say("A replay has to wait until the game is over.");
    else if (word === "resign" && room.game?.turn !== null) this.#resign();
    else if (line.trim() !== "") question?.answer(line);
  }

  #move(line: string): void {
    const { client, room } = this.#followed;
    try {
      this.#endTurn(client.move(room, parseMove(line, room.rules, forcedBoard(room.game))), `${quote(line.trim())}: `);
    } catch (error) {
      if (!(error instanceof MoveNotationError)) throw error;
      this.#say(error.message + wordMeantForMove(line, room.rules));
    }
  }

  /** A person is asked first. A script is not, since its next line is meant for the next prompt. */
  #resign(): void {
    const { client, room } = this.#followed;
    if (this.#input.isTyped && room.game) this.#isAskingToResign = true;
    else this.#endTurn(client.resign(room));
  }

  #answerResign(line: string): void {
    const isSure = yesOrNo(wordIn(line));
    this.#isAskingToResign = isSure === undefined;
    if (isSure) this.#endTurn(this.#followed.client.resign(this.#followed.room));
    else this.#say(isSure === undefined ? notYesOrNo(line) : "The game goes on.");
  }

  async #replay(gameId: string): Promise<void> {
    const { client } = this.#followed;
    const review = await client.review(gameId).catch((error: unknown) => this.#reportFailure(error));
    if (!review) return;
    const keep = await replayInLines(review, this.#output, this.#input);
    if (keep !== undefined) this.#goOnTo(playOn(review, keep, client.player.id));
  }

  #goOnTo(game: RoomOptions): void {
    this.#playOn = game;
    this.#isLeaving = true;
  }

  /**
   * Prints a refusal, and rethrows a bug. A `ConnectionError` means that the client has closed: either the command is
   * ending, or the connection has failed for good, which the command reports.
   */
  #reportFailure(error: unknown, preface = ""): undefined {
    if (!isRequestFailure(error)) throw error;
    if (error instanceof RequestError) this.#say(preface + plainText(error.message));
  }

  #answerPlayAgain(line: string): void {
    const again = yesOrNo(wordIn(line));
    if (again === undefined) this.#output.say(notYesOrNo(line));
    else if (again) this.#send(this.#followed.client.rematch(this.#followed.room));
    else this.#isLeaving = true;
  }

  /** Sends a request after which the clock no longer matters, unless it is refused. */
  #endTurn(request: Promise<unknown>, preface = ""): void {
    this.#isTurnEnding = true;
    this.#send(request, preface);
  }

  /** Holds further lines until the request is answered. A refusal is printed, and play goes on. */
  #send(request: Promise<unknown>, preface = ""): void {
    this.#requestsInFlight++;
    request
      .catch((error: unknown) => this.#reportFailure(error, preface))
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

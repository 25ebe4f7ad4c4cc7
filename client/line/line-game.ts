import type { RoomOptions } from "@tictactoe/shared/protocol";
import { MoveNotationError, Player, parseMove } from "@tictactoe/shared/rules";
import { plainText, quote } from "@tictactoe/shared/text";
import { RequestError } from "../api/errors.js";
import { mayAskRematch, symbolToPlay } from "../follow/chair.js";
import { playOn } from "../follow/past-games.js";
import type { Table } from "../follow/table.js";
import { hintOf, nameOf } from "../follow/wording.js";
import type { Input } from "./input.js";
import { replayInLines } from "./line-replay.js";
import { narrate } from "./narrate.js";
import type { Output } from "./output.js";
import { helpFor, meansQuit, PLAY_AGAIN, promptPlayerMove, wordIn, yesOrNo } from "./prompts.js";

/** A line that the player owes. */
interface Question {
  readonly prompt: string;
  answer(line: string): void;
}

/** A player's side of a room, in line mode: it prints what happens, and takes each line when it is due. */
export class LineGame {
  readonly #table: Table;
  readonly #input: Input;
  readonly #output: Output;
  #requestsInFlight = 0;
  #leaving = false;
  #playOn: RoomOptions | undefined;
  /** A replay, which takes the input until it is done. */
  #replaying: Promise<void> | undefined;
  // The prompt's clock is read when the prompt is printed, so that it is not reprinted merely for ticking.
  #snapshotAt = 0;
  #printedAt = 0;

  constructor(table: Table, input: Input, output: Output) {
    this.#table = table;
    this.#input = input;
    this.#output = output;
  }

  /**
   * Plays until the player leaves, the input runs out when a line is due, or the room closes.
   * Returns the game to go on to, if they chose one in a replay.
   */
  async run(): Promise<RoomOptions | undefined> {
    this.#table.follow((event) => {
      const lines = narrate(event);
      if (lines.length > 0) this.#say(...lines);
      if (event.type === "ended") this.#say("Type r for a replay that shows where it was decided.");
      if (event.type === "snapshot") this.#snapshotAt = this.#printedAt = Date.now();
      this.#input.interrupt();
    });
    while (!this.#leaving && !this.#table.isClosed) {
      const question = this.#question();
      if (question) this.#output.prompt(question.prompt);
      const line = question ? this.#input.take() : this.#input.take((typed) => this.#cannotWait(typed));
      if (line !== undefined) this.#use(line, question);
      else if (question && this.#input.isExhausted) break;
      else await this.#input.changed();
      await this.#replaying;
    }
    this.#table.stop();
    return this.#playOn;
  }

  #question(): Question | undefined {
    if (this.#requestsInFlight > 0) return undefined;
    const { room } = this.#table;
    const symbol = symbolToPlay(this.#table);
    if (mayAskRematch(this.#table)) return { prompt: PLAY_AGAIN, answer: (line) => this.#answerPlayAgain(line) };
    if (!symbol) return undefined;
    const prompt = promptPlayerMove(new Player(nameOf(room, symbol), symbol), this.#msLeft());
    return { prompt, answer: (line) => this.#move(line) };
  }

  #msLeft(): number | undefined {
    const given = this.#table.room.game?.turnEndsInMs;
    return given === undefined ? undefined : Math.max(0, given - (this.#printedAt - this.#snapshotAt));
  }

  #say(...lines: string[]): void {
    this.#printedAt = Date.now();
    this.#output.say(...lines);
  }

  /** A person may quit, resign or ask for help at any time. A script's lines always wait their turn. */
  #cannotWait(line: string): boolean {
    const word = wordIn(line);
    // A line pasted after a move waits for that move's answer, unless the server is away.
    const isPrompt = this.#requestsInFlight > 0 && this.#table.client.status === "connected";
    return this.#input.isTyped && !isPrompt && (meansQuit(word) || word === "help" || word === "resign");
  }

  #use(line: string, question: Question | undefined): void {
    this.#output.answered(line, this.#input.isTyped);
    const word = wordIn(line);
    const { client, room } = this.#table;
    if (meansQuit(word)) this.#leaving = true;
    else if (word === "help" || word === "?") this.#say(...helpFor(room));
    else if (word === "undo") this.#send(client.undo(room));
    else if (word === "hint") this.#send(client.hint(room).then((hint) => this.#say(hintOf(hint, room.rules))));
    else if (["r", "replay"].includes(word) && room.game?.turn === null) this.#replaying = this.#replay(room.game.id);
    else if (word === "replay") this.#say("A replay has to wait until the game is over.");
    else if (word === "resign" && room.game?.turn !== null) this.#send(client.resign(room));
    else if (line.trim() !== "") question?.answer(line);
  }

  #move(line: string): void {
    const { client, room } = this.#table;
    try {
      this.#send(client.move(room, parseMove(line, room.rules)), `${quote(line.trim())}: `);
    } catch (error) {
      if (!(error instanceof MoveNotationError)) throw error;
      this.#say(error.message);
    }
  }

  async #replay(gameId: string): Promise<void> {
    const { client } = this.#table;
    const review = await client.review(gameId).catch((error) => this.#tellRefusal(error));
    if (!review) return;
    const keep = await replayInLines(review, this.#output, this.#input);
    if (keep === undefined) return;
    this.#playOn = playOn(review, keep, client.player.id);
    this.#leaving = true;
  }

  #tellRefusal(error: unknown, preface = ""): undefined {
    if (error instanceof RequestError) this.#say(preface + plainText(error.message));
  }

  #answerPlayAgain(line: string): void {
    const again = yesOrNo(wordIn(line));
    if (again === undefined) this.#output.say(`${quote(line.trim())} is not an answer: type yes or no.`);
    else if (again) this.#send(this.#table.client.rematch(this.#table.room));
    else this.#leaving = true;
  }

  /** Holds further lines until the request is answered. A refusal is told, and play goes on. */
  #send(request: Promise<unknown>, preface = ""): void {
    this.#requestsInFlight++;
    request
      .catch((error) => this.#tellRefusal(error, preface))
      .finally(() => {
        this.#requestsInFlight--;
        this.#input.interrupt();
      });
  }
}

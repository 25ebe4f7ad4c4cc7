import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { RequestError } from "../api/errors.js";
import { FollowedRoom } from "../game/followed-room.js";
import type { FollowedTournament, TournamentEvent } from "../game/followed-tournament.js";
import { isRequestFailure } from "../game/request-failure.js";
import { isEntrant, pairingOf, partOf, standingOf } from "../game/tournament.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { nameOf } from "../text/room.js";
import { ownPartOf, tournamentCloseReasonOf } from "../text/tournament.js";
import { LineGame } from "./line-game.js";
import { replayInLines } from "./line-replay.js";
import { meansQuit, wordIn, yesOrNo } from "./prompts.js";
import { TournamentReporter } from "./tournament-reporter.js";
import { answerAboutTournament, changesTournament, overviewOf } from "./tournament-words.js";

const NEXT_GAME = "Press Enter for your next game (or type replay, withdraw or quit):";
const REALLY_WITHDRAW = "Leave this tournament for good? (yes/no)";

/** An entrant's or an organiser's side of a tournament, in line mode: their games, and what comes between them. */
export class LineTournament {
  readonly #followed: FollowedTournament;
  readonly #input: LineReader;
  readonly #output: Output;
  readonly #plays: boolean;
  readonly #reporter: TournamentReporter;
  /** The player's latest game here. It is over, except while `#isInGame`. */
  #lastGame: { room: string; id: string | undefined } | undefined;
  #isInGame = false;
  #owesStandings = false;
  /** Set from asking for a game until it begins. The server's `ready` lapses while the connection is down. */
  #wantsGame = false;
  #isAskingToWithdraw = false;
  #isLeaving = false;
  #closeReason: string | undefined;

  /** With `plays` the player enters, and plays their games. */
  constructor(followed: FollowedTournament, input: LineReader, output: Output, plays: boolean) {
    this.#followed = followed;
    this.#input = input;
    this.#output = output;
    this.#plays = plays;
    this.#reporter = new TournamentReporter(output, followed.tournament, plays ? "entrants" : "games", () =>
      input.interrupt(),
    );
  }

  get #tournament(): TournamentSnapshot {
    return this.#followed.tournament;
  }

  get #playerId(): string {
    return this.#followed.client.player.id;
  }

  /** Goes on until the tournament is over, or the player leaves or is withdrawn. It rejects if they may not enter. */
  async run(): Promise<void> {
    this.#followed.follow((event) => this.#receive(event));
    try {
      if (this.#plays) await this.#enter();
      while (!this.#isLeaving && this.#followed.client.status !== "closed") {
        const room = this.#plays ? pairingOf(this.#tournament, this.#playerId)?.room : undefined;
        if (this.#closeReason) throw new Error(tournamentCloseReasonOf(this.#closeReason));
        if (room && room !== this.#lastGame?.room) await this.#play(room);
        // The game is over, and its result is on its way into the standings.
        else if (room) await this.#input.changed();
        else if (this.#tournament.state === "finished" || this.#isOut) break;
        else await this.#betweenGames().catch((error: unknown) => this.#reportRefusal(error));
        await this.#output.ready();
      }
    } finally {
      this.#followed.stop();
      this.#reporter.stop();
    }
  }

  get #isOut(): boolean {
    return this.#plays && !isEntrant(this.#tournament, this.#playerId);
  }

  #receive(event: TournamentEvent): void {
    if (event.type === "closed") this.#closeReason = event.reason;
    if (this.#isInGame) return;
    if (event.type === "snapshot") this.#reporter.update(event.tournament);
    this.#input.interrupt();
  }

  async #enter(): Promise<void> {
    await this.#followed.enter();
    this.#wantsGame = true;
    const isWaiting = this.#tournament.state !== "finished" && !pairingOf(this.#tournament, this.#playerId);
    if (isWaiting) this.#output.say(ownPartOf(this.#tournament, this.#playerId));
  }

  async #play(code: string): Promise<void> {
    const { client } = this.#followed;
    this.#isInGame = this.#owesStandings = true;
    this.#wantsGame = this.#isAskingToWithdraw = false;
    this.#reporter.stop();
    const room = await client.join(code).catch((error: unknown) => this.#reportRefusal(error));
    this.#lastGame = { room: code, id: room?.game?.id };
    if (room) {
      const [own, other] = room.players.X?.id === this.#playerId ? (["X", "O"] as const) : (["O", "X"] as const);
      this.#output.say(
        "",
        `${this.#output.bell}You play ${nameOf(room, other)}, as ${own}. Type help to see how to move.`,
      );
      const followed = new FollowedRoom(client, room, "player");
      await new LineGame(followed, this.#input, this.#output).run();
      this.#isLeaving = !followed.isClosed && followed.room.game?.turn !== null;
      if (!this.#isLeaving) await client.leave(code);
    }
    // An Enter that was pressed during the game must not start the next one's clock.
    while (this.#input.isTyped && this.#input.take() !== undefined);
    this.#isInGame = false;
  }

  /** Prints what is due, and then uses one line or waits for a change. */
  async #betweenGames(): Promise<void> {
    const input = this.#input;
    if (this.#owesStandings) this.#output.say(...overviewOf(this.#tournament, this.#playerId));
    this.#owesStandings = false;
    const isResting = !this.#wantsGame && this.#plays && partOf(this.#tournament, this.#playerId) === "resting";
    if (this.#isAskingToWithdraw || isResting)
      this.#output.prompt(this.#isAskingToWithdraw ? REALLY_WITHDRAW : NEXT_GAME);
    // While a script waits for a game, its next lines are that game's moves.
    const holdsMoves = this.#plays && !isResting && !input.isTyped;
    const line = input.take((text, index) => index === 0 && (!holdsMoves || changesTournament(text)));
    if (line !== undefined) await this.#use(line, isResting);
    else if (isResting && input.isExhausted) this.#isLeaving = true;
    else await input.changed();
  }

  async #use(line: string, isResting: boolean): Promise<void> {
    const { client } = this.#followed;
    const { isTyped } = this.#input;
    const word = wordIn(line);
    const isEntered = standingOf(this.#tournament, this.#playerId) !== undefined;
    const isAnswer = this.#isAskingToWithdraw;
    this.#output.answered(line, isTyped);
    this.#isAskingToWithdraw = word === "withdraw" && isEntered && isTyped && !isAnswer;
    if (this.#isAskingToWithdraw) return;
    if ((word === "withdraw" && isEntered) || (isAnswer && yesOrNo(word))) {
      await client.tournaments.withdraw(this.#tournament.code);
    } else if (meansQuit(word)) this.#isLeaving = true;
    else if (isAnswer) this.#output.say("You stay in.");
    else if (isResting && (word === "" || word === "next" || yesOrNo(word))) await this.#enter();
    else if (word === "r" || word === "replay") await this.#replay();
    else if (word !== "") this.#output.say(...(await answerAboutTournament(this.#followed, line)));
  }

  async #replay(): Promise<void> {
    const id = this.#lastGame?.id;
    if (!id) return this.#output.say("You have not finished a game here yet.");
    if (this.#wantsGame) return this.#output.say("Your next game may begin at any moment, so a replay has to wait.");
    const keep = await replayInLines(await this.#followed.client.review(id), this.#output, this.#input);
    if (keep !== undefined) this.#output.say("Playing on has to wait until you have left the tournament.");
  }

  /** Prints a refusal, and rethrows a bug. A connection that has failed for good is for the command to report. */
  #reportRefusal(error: unknown): undefined {
    if (!isRequestFailure(error)) throw error;
    if (error instanceof RequestError) this.#output.say(plainText(error.message));
  }
}

import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { type Bot, BotFault, DEFAULT_MOVE_SECONDS, DEFAULT_START_SECONDS, startAdvice } from "./bot.js";
import { startChild } from "./child-process.js";
import { Program, type ProgramHost } from "./program.js";
import { type Channel, codingame, gomocup, json, type Protocol, readAnswer, type Turn, twoLines } from "./protocols.js";

const PROTOCOL_OF = { json, codingame, gomocup };
/** How long to wait, after a refused answer, for a second line that would explain it. */
const SECOND_LINE_MS = 200;

/** Gets a bot's moves from its program, which it starts whenever none is running. */
export class Runner {
  readonly bot: Bot;
  /** Whether the program has ever answered with a cell, legal or not. Until it has, it counts as not having run. */
  hasRun = false;
  readonly #host: ProgramHost;
  readonly #protocol: Protocol;
  #program: Program | undefined;
  /** The running program's last answer, and the game with that move in it. */
  #last: ({ readonly answer: string } & Pick<GameSnapshot, "id" | "moves">) | undefined;
  /** Whether any run of the program has made a move, which shows that it speaks the protocol. */
  #hasMoved = false;
  #ignoresOffers = false;

  constructor(bot: Bot, host: ProgramHost) {
    this.bot = bot;
    this.#host = host;
    this.#protocol = PROTOCOL_OF[bot.protocol];
  }

  /** Starts the program, unless it is running. Rejects with `BotFault` if it cannot be run, or ended before any move. */
  async start(): Promise<Program> {
    const { signal, system } = this.#host;
    signal.throwIfAborted();
    this.#program ??= new Program(await startChild(this.bot.command, system), this.#protocol, this.#host);
    const program = this.#program;
    if (signal.aborted) this.kill();
    if (!this.#last && program.isExhausted) throw this.#withAdvice(await program.failure());
    return program;
  }

  /** The program's legal move. Rejects with `BotFault` if it gives none in time. */
  async move(turn: Turn, clock: TurnClock): Promise<Move> {
    const late = this.#last && this.#program?.take();
    if (this.#last && late) throw twoLines(this.#last.answer, late, this.#protocol);
    this.#host.onTurn?.(turn);
    const program = await this.start();
    try {
      const move = await this.#ask(program, turn, clock);
      this.#hasMoved = this.hasRun = true;
      this.#program?.rest();
      return move;
    } catch (error) {
      this.hasRun ||= error instanceof BotFault && error.fault.kind === "illegal_move";
      throw this.#withAdvice(error);
    }
  }

  /** Adds advice to the fault of a program that has never moved. */
  #withAdvice(error: unknown): unknown {
    if (error instanceof BotFault && !this.#hasMoved) {
      error.message = `${error.message} ${startAdvice(this.bot, error)}`.trimEnd();
    }
    return error;
  }

  async #ask(program: Program, turn: Turn, clock: TurnClock): Promise<Move> {
    const protocol = this.#protocol;
    const answer = await protocol.ask(this.#channel(program, turn, clock), turn);
    const move = readAnswer(answer, turn, protocol);
    const waitUntil = performance.now() + Math.min(SECOND_LINE_MS, clock.roomMsLeft());
    const second = await (move instanceof BotFault
      ? this.#program?.next(() => waitUntil - performance.now())
      : this.#program?.take());
    if (second) throw twoLines(answer, second, protocol);
    if (move instanceof BotFault) throw move;
    this.#last = { answer, id: turn.game.id, moves: [...turn.game.moves, [move.row, move.col]] };
    return move;
  }

  /** Ends a program that plays only one game. Any other rests until its next. */
  endGame(): void {
    if (this.#protocol.isOneGame) this.kill();
    else this.#program?.rest();
  }

  /** Kills the program, so that the next move starts it afresh. */
  kill(): void {
    this.#program?.kill();
    this.#program = undefined;
    this.#last = undefined;
  }

  /** Lets the program end, and kills it if it does not. */
  async stop(): Promise<void> {
    await this.#program?.stop();
  }

  #channel(running: Program, { game }: Turn, clock: TurnClock): Channel {
    let program = running;
    const known = this.#last?.id === game.id ? this.#last.moves : undefined;
    clock.isStarting = !this.#last;
    return {
      isFresh: () => !this.#last,
      isNewGame: !known,
      isUpToDate: String(known ?? []) === String(game.moves.slice(0, -1)),
      msLeft: () => clock.thinkingMs(),
      send: (...lines) => program.send(lines),
      read: async () => {
        const line = await program.next(() => clock.msLeft());
        if (line === undefined) throw (await program.failure()) ?? clock.tooSlow();
        return line;
      },
      offer: async (line) => {
        clock.isStarting = true;
        if (this.#ignoresOffers) return undefined;
        program.send([line]);
        const half = clock.msLeft() / 2;
        const answer = await program.next(() => clock.msLeft() - half);
        this.#ignoresOffers = answer === undefined;
        return answer;
      },
      restart: async () => {
        clock.isStarting = true;
        await program.stop();
        this.kill();
        program = await this.start();
      },
      notify: (message) => this.#host.onNotice?.(message),
    };
  }
}

/** A program's time ends this long before the room's, so that its move or its fault reaches the server in time. */
const MARGIN = { shareOfTurn: 0.15, maxMs: 1000 };

/** The clock of a room or a tournament. */
export type Timing = Partial<Pick<RoomSnapshot, "turnSeconds" | "startSeconds" | "game">>;

/** A program's time for one move: its own limit, cut short by the room's clock. */
export class TurnClock {
  /** Adds the time that a program has to start. */
  isStarting = false;
  readonly #askedAt = performance.now();
  readonly #moveMs: number;
  readonly #startMs: number;
  readonly #marginMs: number;
  readonly #roomOption: string;
  readonly #turnEndsAt: () => number;
  /** Whether the program's own limit is only the room's clock, for want of `--move-seconds`. */
  readonly #followsRoom: boolean;

  /** `turnEndsAt` gives the end of the room's turn, by `performance.now()`. An outage may put it off. */
  constructor(bot: Bot, { game, startSeconds, ...timing }: Timing = {}, turnEndsAt = (): number => Infinity) {
    // With a clock for the whole game, a turn may take all the time that its side has left.
    const keptMs = game?.turn ? game.timeLeftMs?.[game.turn] : undefined;
    const turnSeconds = keptMs === undefined ? timing.turnSeconds : keptMs / 1000;
    this.#roomOption = keptMs === undefined ? "--turn-seconds" : "--clock";
    this.#moveMs = 1000 * (bot.moveSeconds ?? turnSeconds ?? DEFAULT_MOVE_SECONDS);
    this.#startMs = 1000 * (bot.startSeconds ?? startSeconds ?? DEFAULT_START_SECONDS);
    this.#marginMs = Math.min(MARGIN.maxMs, 1000 * (turnSeconds ?? 0) * MARGIN.shareOfTurn);
    this.#turnEndsAt = turnEndsAt;
    this.#followsRoom = bot.moveSeconds === undefined && Boolean(turnSeconds);
  }

  /** The time until a move must be sent; infinite if the room has no clock. */
  roomMsLeft(): number {
    return this.#turnEndsAt() - this.#marginMs - performance.now();
  }

  /** The time until the program must have answered. */
  msLeft(): number {
    return Math.min(this.#ownMsLeft(), this.roomMsLeft());
  }

  /** The time that the program is told it may think: `msLeft`, but at most one move's, even if time to start is left. */
  thinkingMs(): number {
    return Math.min(this.#moveMs, this.msLeft());
  }

  /** The fault of a program whose time has run out. */
  tooSlow(): BotFault {
    const isCutShort = this.roomMsLeft() < this.#ownMsLeft();
    const ms = performance.now() - this.#askedAt + this.msLeft();
    const seconds = isCutShort ? Math.round(ms / 100) / 10 : Math.round(ms / 10) / 100;
    const isRooms = this.#followsRoom || isCutShort;
    const options = `${isRooms ? `the game's ${this.#roomOption}` : "--move-seconds"}${this.isStarting ? " or --start-seconds" : ""}`;
    return new BotFault(
      "too_slow",
      `The bot gave no answer in ${Math.max(0, seconds)} s. It must print one whole line for each turn, and flush it. If it needs longer, raise ${options}.`,
    );
  }

  #ownMsLeft(): number {
    return this.#askedAt + this.#moveMs + (this.isStarting ? this.#startMs : 0) - performance.now();
  }
}

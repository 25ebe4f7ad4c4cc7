import { MoveNotationError, symbolAtPly } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { BotFault } from "../fault.js";
import type { Channel, Protocol, Turn } from "./protocol.js";

const OK = /^OK\b/i;
/** `time_left` for a game that has no limit as a whole. */
const UNLIMITED_MS = 2 ** 31 - 1;
/** Engines think for all the time that they are told of, so some is kept back for the answer to arrive. */
const SHARE_OF_TIME = 0.9;

/** The protocol of the Gomocup five-in-a-row tournament. Its cells are `x,y`: column first. */
export const gomocup: Protocol = {
  lineEnding: "\r\n",
  lastLine: "END",
  ignored: /^(?:MESSAGE|DEBUG)\b/i,
  example: "7,6",

  async ask(channel, turn) {
    if (channel.isNewGame) await startGame(channel, turn.rules.rows);
    const ms = Math.max(0, Math.floor(channel.msLeft() * SHARE_OF_TIME));
    channel.send(`INFO timeout_turn ${ms}`, `INFO time_left ${UNLIMITED_MS}`, ...requestFor(turn, channel.isUpToDate));
    const answer = await channel.read();
    const [, suggested] = /^SUGGEST\s+(.+)/i.exec(answer) ?? [];
    if (!suggested) return answer;
    channel.send(`PLAY ${suggested}`);
    return channel.read();
  },

  readMove(answer) {
    const [, x, y] = /^(-?\d{1,9})\s*,\s*(-?\d{1,9})$/.exec(answer) ?? [];
    if (!x) throw new MoveNotationError(answer, "is not a column and a row, with a comma between them");
    return { row: Number(y), col: Number(x) };
  },

  adviceOn: () => "A cell is x,y: the column and then the row, counting from 0.",
};

async function startGame(channel: Channel, side: number): Promise<void> {
  if (!channel.isFresh) {
    channel.send("RESTART");
    // An engine need not know this command.
    if (!OK.test(await channel.read())) await channel.restart();
  }
  if (channel.isFresh) {
    channel.send(`START ${side}`);
    const answer = await channel.read();
    if (!OK.test(answer)) {
      const message = `The bot answered ${quote(answer)} to START ${side}, and not OK. It may need another --board.`;
      throw new BotFault("bad_answer", message, answer);
    }
  }
  channel.send("INFO rule 0", "INFO timeout_match 0");
}

function requestFor({ game, symbol }: Turn, isUpToDate: boolean): string[] {
  const cells = game.moves.map(([row, col]) => `${col},${row}`);
  if (isUpToDate) return [cells.length === 0 ? "BEGIN" : `TURN ${cells.at(-1)}`];
  return ["BOARD", ...cells.map((cell, ply) => `${cell},${symbolAtPly(ply) === symbol ? 1 : 2}`), "DONE"];
}

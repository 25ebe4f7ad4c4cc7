import { MoveNotationError } from "@tictactoe/shared/rules";
import { type Protocol, validMovesOf } from "./protocol.js";

const OUT_OF_DATE =
  "The codingame protocol cannot bring a program up to date in mid-game. It plays on afresh, told only the last move and the valid ones.";

/** The protocol of CodinGame's tic-tac-toe contest: the last move and the valid ones, as whole numbers. */
export const codingame: Protocol = {
  lineEnding: "\n",
  isOneGame: true,
  example: "0 2",

  async ask(channel, turn) {
    if (!channel.isUpToDate) {
      channel.notify(OUT_OF_DATE);
      if (!channel.isFresh) await channel.restart();
    }
    const [last = [-1, -1], valid] = [turn.game.moves.at(-1), validMovesOf(turn)];
    channel.send(last.join(" "), String(valid.length), ...valid.map((cell) => cell.join(" ")));
    return channel.read();
  },

  readMove(answer) {
    const [, row, col] = /^(-?\d{1,9})\s+(-?\d{1,9})(?:\s|$)/.exec(answer) ?? [];
    if (!row) throw new MoveNotationError(answer, "is not a row and a column, with a space between them");
    return { row: Number(row), col: Number(col) };
  },

  adviceOn: () => "Answer with one of the valid moves that it reads: the row and then the column, counting from 0.",
};

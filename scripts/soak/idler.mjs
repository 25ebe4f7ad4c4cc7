import { Client } from "tictactoe-rooms/client";

/** A player who opens a timed game, stays connected and never moves. */
export class Idler {
  hasLost = false;
  hasLostEarly = false;

  static async open(server, turnSeconds) {
    const idler = new Idler();
    idler.client = await Client.connect({ server });
    const earliestEnd = performance.now() + turnSeconds * 1000;
    idler.client.on("room", ({ game }) => {
      if (idler.hasLost || game.state !== "O_WON" || game.reason !== "timeout") return;
      idler.hasLost = true;
      idler.hasLostEarly = performance.now() < earliestEnd;
    });
    await idler.client.create({ opponent: "computer", symbol: "X", turnSeconds });
    return idler;
  }

  close() {
    return this.client.close();
  }
}

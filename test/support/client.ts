import { Client } from "@tictactoe/client";
import { onTestFinished } from "vitest";

/** A client of the library's, which is closed when the test ends. */
export async function connect(server, options) {
  const client = await Client.connect({ server, ...options });
  onTestFinished(() => client.close());
  return client;
}

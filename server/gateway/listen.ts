import { once } from "node:events";
import type { Server } from "node:http";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import { StartupError } from "../support/startup-error.js";

/** Binds a port, and returns it with the IP address. If it cannot, throws a `StartupError` worded by `explain`. */
export async function listen(
  http: Server,
  host: string,
  port: number,
  explain = explainFlags,
): Promise<{ address: string; port: number }> {
  try {
    await once(http.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    throw new StartupError(explain(error, host, port), codeOf(error));
  }
  const address = http.address();
  return typeof address === "object" && address ? address : { address: host, port };
}

function explainFlags(error: unknown, host: string, port: number): string {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it, or choose another with --port.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    default:
      return `Cannot listen on ${quote(host)}, port ${port} (${codeOf(error) ?? messageOf(error)}). Give --host an address of this machine, or 0.0.0.0 for all of them.`;
  }
}

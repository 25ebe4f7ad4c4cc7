import { PLAYER_ID } from "@tictactoe/shared/protocol";
import { type Command, InvalidArgumentError } from "commander";
import type { ServerConnection, ServerEnvironment } from "./options.js";

type Task = (session: typeof import("./admin-session.js"), server: ServerConnection) => Promise<void>;

const EXAMPLES = `
Examples:
  tictactoe admin players                 who is connected
  tictactoe admin close K7QX2M TK7QX2M    close a room and a tournament
  tictactoe admin close --player ID       close all of one player's
  tictactoe admin erase ID                delete a player's name and history

It proves itself with the secret in the server's data folder, or with
TICTACTOE_ADMIN_TOKEN.
For a server inside a program, set that to its adminToken.`;

/** Adds `admin` and its commands. */
export function addAdminCommand(program: Command, environment: ServerEnvironment): void {
  const admin = program.command("admin").description("look after a running server").addHelpText("after", EXAMPLES);
  const add = (usage: string, description: string): Command =>
    environment.addServerOptions(admin.command(usage).description(description));
  const withSession = async (command: Command, run: Task): Promise<void> => {
    // Loaded here, so that the other commands start without it.
    const session = await import("./admin-session.js");
    const connection = await environment.connect(command);
    try {
      await session.logIn(connection, environment.home);
      await run(session, connection);
    } finally {
      await connection.close();
    }
  };
  const addList = (name: "players" | "rooms" | "tournaments", description: string): Command =>
    add(name, description)
      .option("--json", "print each as a line of JSON")
      .action(({ json = false }, command) => withSession(command, (session, server) => session[name](server, json)));

  addList("players", "list who is connected, with id, name and address");
  addList("rooms", "list every room, with its players and whether they are there");
  addList("tournaments", "list every tournament, with its organiser");
  add("close [codes...]", "close rooms or tournaments")
    .option("--player <id>", "close this player's rooms, and the tournaments that they run", readId)
    .action((codes: string[], { player }: { player?: string }, command: Command) => {
      if (codes.length === 0 && !player) throw new InvalidArgumentError("Give the codes to close, or --player ID.");
      return withSession(command, (session, server) => session.close(server, codes, player));
    });
  add("erase", "close a player's rooms, and delete their name, history and totals")
    .argument("<id>", "the player's id, from admin players, admin rooms or the log", readId)
    .option("--yes", "do not ask first")
    .action((id, { yes }, command) => withSession(command, (session, server) => session.erase(server, id, yes)));
}

function readId(text: string): string {
  if (PLAYER_ID.test(text)) return text;
  throw new InvalidArgumentError(
    "A player's id has 22 characters. admin players and admin rooms show it beside the name.",
  );
}

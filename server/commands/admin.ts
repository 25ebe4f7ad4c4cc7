import { once } from "node:events";
import { createInterface } from "node:readline";
import { MAX_PAGE_SIZE, PLAYER_ID } from "@tictactoe/shared/protocol";
import { plainText, quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import type { AdminSession } from "./admin-session.js";
import {
  describeClosing,
  describeErasure,
  erasureQuestion,
  PLAYERS,
  ROOMS,
  type Table,
  TOURNAMENTS,
} from "./admin-text.js";
import type { ServerEnvironment } from "./environment.js";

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
  const addList = (name: string, description: string, list: (session: AdminSession, json: boolean) => Promise<void>) =>
    add(name, description)
      .option("--json", "print each as a line of JSON")
      .action(({ json = false }, command) => withSession(command, environment, (session) => list(session, json)));

  addList("players", "list who is connected, with id, name and address", listPlayers);
  addList("rooms", "list every room, with its players and whether they are there", (session, json) =>
    print(ROOMS, json, session.pages("admin.rooms"), (page) => page.rooms),
  );
  addList("tournaments", "list every tournament, with its organiser", (session, json) =>
    print(TOURNAMENTS, json, session.pages("admin.tournaments"), (page) => page.tournaments),
  );
  add("close [codes...]", "close rooms or tournaments")
    .option("--player <id>", "close this player's rooms, and the tournaments that they run", readId)
    .action((codes: string[], { player }: { player?: string }, command: Command) => {
      if (codes.length === 0 && !player) throw new InvalidArgumentError("Give the codes to close, or --player ID.");
      return withSession(command, environment, async (session) => {
        if (player) await say(describeClosing(await session.ask({ type: "admin.closePlayer", player })));
        await close(session, codes);
      });
    });
  add("erase", "close a player's rooms, and delete their name, history and totals")
    .argument("<id>", "the player's id, from admin players, admin rooms or the log", readId)
    .option("--yes", "do not ask first")
    .action((id: string, { yes }: { yes?: boolean }, command: Command) =>
      withSession(command, environment, (session) => erase(session, id, yes)),
    );
}

async function withSession(
  command: Command,
  { connect, home }: ServerEnvironment,
  run: (session: AdminSession) => Promise<void>,
): Promise<void> {
  // Loaded here, so that the other commands start without it.
  const { AdminSession } = await import("./admin-session.js");
  const connection = await connect(command);
  try {
    await run(await AdminSession.logIn(connection, home));
  } finally {
    await connection.close();
  }
}

async function listPlayers(session: AdminSession, json: boolean): Promise<void> {
  let isWhole = true;
  await print(PLAYERS, json, session.pages("admin.players"), ({ players, silentNodes }) => {
    isWhole &&= silentNodes === 0;
    return players;
  });
  if (!isWhole) throw new Error("A node did not answer, so its players may be missing from this list.");
}

async function print<Page, Row>(
  table: Table<Row>,
  json: boolean,
  pages: AsyncIterable<Page>,
  rowsOf: (page: Page) => Row[],
): Promise<void> {
  const seen = new Set<string>();
  for await (const page of pages) {
    for (const row of rowsOf(page)) {
      if (seen.has(table.keyOf(row))) continue;
      if (seen.size === 0 && !json) await say(table.heading);
      seen.add(table.keyOf(row));
      await say(json ? JSON.stringify(row) : table.line(row));
    }
  }
  if (seen.size === 0 && !json) await say(table.empty);
}

/** Closes those that exist, and then fails if any does not. */
async function close(session: AdminSession, given: string[]): Promise<void> {
  const codes = [...new Set(given.map((code) => code.trim().toUpperCase()))];
  const missing: string[] = [];
  for (let at = 0; at < codes.length; at += MAX_PAGE_SIZE) {
    const { closed, unknown } = await session.ask({ type: "admin.close", codes: codes.slice(at, at + MAX_PAGE_SIZE) });
    for (const code of closed) await say(`Closed ${code}.`);
    missing.push(...unknown);
  }
  if (missing.length === 0) return;
  throw new Error(
    `There is no room or tournament ${missing.map(quote).join(", ")}. A player's id goes after --player.`,
  );
}

async function erase(session: AdminSession, player: string, isConfirmed = false): Promise<void> {
  if (!isConfirmed) {
    const { name } = await session.ask({ type: "admin.name", player });
    if (!(await confirm(erasureQuestion(player, name))))
      throw new Error("Nothing was erased. Answer yes, or give --yes.");
  }
  const result = await session.ask({ type: "admin.erase", player });
  if (result.stillActive) {
    throw new Error(`${player} went on playing while being erased. Block their address, then erase again.`);
  }
  for (const line of describeErasure(player, result)) await say(line);
}

async function confirm(question: string): Promise<boolean> {
  process.stderr.write(`${plainText(question)} [y/N] `);
  let answer = "";
  for await (answer of createInterface({ input: process.stdin })) break;
  if (!process.stdin.isTTY) process.stderr.write("\n");
  return /^y(es)?$/i.test(answer.trim());
}

/** Prints a line, and waits if the reader is behind. */
async function say(line: string): Promise<void> {
  if (!process.stdout.write(`${plainText(line)}\n`)) await once(process.stdout, "drain");
}

function readId(text: string): string {
  if (PLAYER_ID.test(text)) return text;
  throw new InvalidArgumentError(
    "A player's id has 22 characters. admin players and admin rooms show it beside the name.",
  );
}

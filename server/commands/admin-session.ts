// What `admin` asks of a running server, and prints. Names come last in a row, since their width on a terminal varies.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_PAGE_SIZE, type Request } from "@tictactoe/shared/protocol";
import { ADMIN_RESULTS, type AdminResult, type AdminRoom, type AdminType } from "@tictactoe/shared/protocol/admin";
import { codeOf, messageOf, plainText, quote } from "@tictactoe/shared/text";
import type * as z from "zod";
import { adminProof } from "../admin/access.js";
import { adminSecretFile, readAdminSecret } from "./admin-secret.js";
import type { ServerConnection } from "./options.js";

type ListType = "admin.players" | "admin.rooms" | "admin.tournaments";

interface ListRow {
  /** A store that changes during a list may give a row twice. */
  readonly key: string;
  readonly value: object;
  readonly cells: readonly (string | number)[];
}

const RESULTS: { [Type in AdminType]: z.ZodType<AdminResult<Type>> } = ADMIN_RESULTS;
/** How long to wait after a refusal for sending too fast, as a list of a million rooms may. */
const RATE_PAUSE_MS = 250;
const FIND_THE_SECRET =
  "Run admin as the server's user with its TICTACTOE_HOME, or set TICTACTOE_ADMIN_TOKEN as the server has it.";
const IN_A_PROGRAM = "A server inside a program needs that secret as its adminToken setting.";

/** Proves the secret: the one that is set, or else, to a server on this computer, the one in the data folder. */
export async function logIn(server: ServerConnection, home: string): Promise<void> {
  const { challenge } = await ask(server, { type: "admin.challenge" });
  const given = process.env.TICTACTOE_ADMIN_TOKEN;
  const proof = adminProof(given ?? secretFromFile(server, home), challenge);
  await server.request({ type: "admin.login", proof }).catch((error) => {
    if (codeOf(error) !== "not_allowed") throw error;
    const advice = given ? "Check that TICTACTOE_ADMIN_TOKEN is set alike here and for the server." : FIND_THE_SECRET;
    throw new Error(`${messageOf(error)} ${advice} ${IN_A_PROGRAM}`);
  });
}

export async function players(server: ServerConnection, json: boolean): Promise<void> {
  const columns = { Id: 22, Address: 24, Connections: 11, Name: 0 };
  let isWhole = true;
  await list(server, { type: "admin.players" }, json, columns, "Nobody is connected.", ({ players, silentNodes }) => {
    isWhole &&= silentNodes === 0;
    return players.map((player) => {
      const { id, address, connections, name } = player;
      return { key: `${id} ${address} ${name}`, value: player, cells: [id, address, connections, name] };
    });
  });
  if (!isWhole) throw new Error("A node did not answer, so its players may be missing from this list.");
}

export function rooms(server: ServerConnection, json: boolean): Promise<void> {
  const columns = { Room: 6, State: 8, Watching: 8, Players: 0 };
  return list(server, { type: "admin.rooms" }, json, columns, "There are no rooms.", ({ rooms }) =>
    rooms.map((room) => {
      const seats = [room.players.X, room.players.O].flatMap(describeSeat).join(" vs ");
      return { key: room.code, value: room, cells: [room.code, room.state, room.spectators, seats] };
    }),
  );
}

export function tournaments(server: ServerConnection, json: boolean): Promise<void> {
  const columns = { Code: 7, State: 8, Entrants: 8, Played: 6, Organiser: 22, Title: 0 };
  return list(server, { type: "admin.tournaments" }, json, columns, "There are no tournaments.", ({ tournaments }) =>
    tournaments.map((tournament) => {
      const { code, state, entrants, played, organiser, title = "" } = tournament;
      return { key: code, value: tournament, cells: [code, state, entrants, played, organiser, title] };
    }),
  );
}

/** Closes a player's rooms and tournaments, and the codes that exist. It then fails if any code does not. */
export async function close(server: ServerConnection, given: string[], player?: string): Promise<void> {
  if (player) {
    const { rooms, tournaments } = await ask(server, { type: "admin.closePlayer", player });
    await say(`Closed ${count(rooms, "room")} and ${count(tournaments, "tournament")}.`);
  }
  const codes = [...new Set(given.map((code) => code.trim().toUpperCase()))];
  const missing: string[] = [];
  while (codes.length > 0) {
    const { closed, unknown } = await ask(server, { type: "admin.close", codes: codes.splice(0, MAX_PAGE_SIZE) });
    for (const code of closed) await say(`Closed ${code}.`);
    missing.push(...unknown.map(quote));
  }
  if (missing.length === 0) return;
  throw new Error(`There is no room or tournament ${missing.join(", ")}. A player's id goes after --player.`);
}

export async function erase(server: ServerConnection, player: string, isConfirmed = false): Promise<void> {
  if (!isConfirmed) {
    const { name } = await ask(server, { type: "admin.name", player });
    // A nameless id may still be an organiser's, or be in a damaged row.
    const who = name === undefined ? "has no name on this server. Check the id" : `is "${name}"`;
    const question = `${player} ${who}. Erase their rooms, history and totals? This cannot be undone.`;
    if (!(await confirm(question))) throw new Error("Nothing was erased. Answer yes, or give --yes.");
  }
  const result = await ask(server, { type: "admin.erase", player });
  const { rooms, games, tournaments, records, remains, stillActive } = result;
  if (stillActive)
    throw new Error(`${player} went on playing while being erased. Block their address, then erase again.`);
  const done = `closed ${count(rooms, "room")}, and took them out of ${count(games, "game")} and ${count(tournaments, "tournament")}`;
  await say(
    rooms + games + tournaments + records > 0 ? `Erased ${player}: ${done}.` : `Nothing is stored about ${player}.`,
  );
  if (remains) await say(remains);
  await say("Backups and logs are not changed.");
}

/** Prints a list as its pages come: as lines of JSON, or in columns, which are given as headings with their widths. */
async function list<Type extends ListType>(
  server: ServerConnection,
  request: Request & { type: Type },
  json: boolean,
  columns: Record<string, number>,
  ifEmpty: string,
  rowsOf: (page: AdminResult<Type>) => ListRow[],
): Promise<void> {
  let after: string | undefined;
  const seen = new Set<string>();
  do {
    const page: AdminResult<Type> = await ask<Type>(server, { ...request, after });
    for (const { key, value, cells } of rowsOf(page)) {
      if (seen.has(key)) continue;
      if (seen.size === 0 && !json) await say(inColumns(Object.keys(columns), columns));
      seen.add(key);
      await say(json ? JSON.stringify(value) : inColumns(cells, columns));
    }
    after = page.next;
  } while (after !== undefined);
  if (seen.size === 0 && !json) await say(ifEmpty);
}

/** Sends a request, and again after any refusal for sending too fast. Returns its checked result. */
async function ask<Type extends AdminType>(server: ServerConnection, request: Request & { type: Type }) {
  for (;;) {
    try {
      const result = RESULTS[request.type].safeParse(await server.request(request));
      if (result.success) return result.data;
      throw new Error("The server sent a reply that this version cannot read. Use the same version as the server.");
    } catch (error) {
      if (codeOf(error) !== "rate_limited") throw error;
      await sleep(RATE_PAUSE_MS);
    }
  }
}

function inColumns(cells: ListRow["cells"], columns: Record<string, number>): string {
  const padded = Object.values(columns).map((width, at) => String(cells[at]).padEnd(width));
  return padded.join("  ").trimEnd();
}

/** Another computer's server could pass on a challenge from this one's, so it gets no proof from the file. */
function secretFromFile({ url, isOnThisComputer }: ServerConnection, home: string): string {
  if (!isOnThisComputer) {
    throw new Error(`${url} is not on this computer. Set TICTACTOE_ADMIN_TOKEN to its secret, or run admin there.`);
  }
  const file = adminSecretFile(home);
  try {
    return readAdminSecret(file);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : (codeOf(error) ?? messageOf(error));
    throw new Error(`Cannot read the admin secret in ${file} (${cause}). ${FIND_THE_SECRET} ${IN_A_PROGRAM}`);
  }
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

function describeSeat(seat: AdminRoom["players"]["X"]): string[] {
  if (!seat) return [];
  return [seat.id ? `${seat.name} (${seat.id}, ${seat.connected ? "here" : "away"})` : seat.name];
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

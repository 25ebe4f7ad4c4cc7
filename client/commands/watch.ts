import { isTournamentCode, MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import { watchLiveGames, watchRoom } from "../line/line-watch.js";
import { matchFlags, type ShareLinks } from "../terminal/share.js";
import { describeOthers, describeWaiting, GROUP_HEADINGS, liveCountOf, NO_GAMES } from "../text/lobby.js";
import { headingOf, progressOf } from "../text/room.js";
import { entriesOf, type GameStatus, type Lobby, type LobbyEntry, loadLobby } from "../view-models/lobby.js";
import { runCommand, runConnected } from "./context.js";
import type { Environment } from "./environment.js";
import { type CommonOptions, clientCommand, readTarget, withShareOptions } from "./options.js";
import { showTournament } from "./take-seat.js";

const ROWS_FOR_A_PLAYER = 5;
const GROUPS: readonly GameStatus[] = ["live", "running", "abandoned", "finished"];

/** Adds the commands that show other people's games. */
export function addWatchCommands(program: Command, environment: Environment): void {
  const description = "watch a room or a tournament, or live games one after another";
  const command = clientCommand(program, "watch [code]", description, [
    "watch",
    "watch K7QX2M",
    "watch https://games.example.org/#K7QX2M",
    "watch K7QX2M --json",
    "watch TK7QX2M --share",
  ]);
  withShareOptions(command)
    .option("--json", "print each room or tournament message as a line of JSON")
    .action((target: string | undefined, options: CommonOptions) => {
      const code = readTarget(command, "room", target);
      return runCommand(options, environment, async (context) => {
        const client = await context.connect();
        if (code !== undefined && isTournamentCode(code)) {
          return showTournament(context, client, await client.tournaments.watch(code), { enter: false });
        }
        const room = code === undefined ? undefined : await client.watch(code, { spectate: true });
        if (context.wantsScreen) {
          return context.runScreen(client, room ? { type: "watch", code: room.code } : { type: "watchLive" });
        }
        const spectator = { client, output: context.output, isJson: options.json === true };
        return room ? watchRoom(spectator, room) : watchLiveGames(spectator);
      });
    });

  clientCommand(program, "rooms", "list the public rooms", ["rooms", "rooms --json"])
    .option("--json", "print each room as a line of JSON")
    .action((options: CommonOptions) =>
      runConnected({ ...options, givesUp: true }, environment, async (context, client) => {
        if (options.json) for (const room of await client.list(MAX_PAGE_SIZE)) context.output.json(room);
        else context.output.say(...describeLobby(await loadLobby(client), client.player.id, context.links));
      }),
    );
}

function describeLobby(lobby: Lobby, playerId: string, links: ShareLinks): string[] {
  const offers = lobby.live.waiting.flatMap((match) => [
    describeWaiting(match),
    `Play them with: ${links.commandFor("play", "--anyone")}${matchFlags(match)}`,
  ]);
  const entries = entriesOf(lobby, playerId, ROWS_FOR_A_PLAYER);
  if (!entries[0]) return [`${NO_GAMES} Start one with: ${links.commandFor("play")}`, ...offers];
  const watch = `Watch one with: ${links.commandFor("watch", entries[0].room.code)}`;
  return ["", line("Room", "Game", "Players"), ...rowsOf(entries), "", liveCountOf(lobby), ...offers, watch];
}

/** Scripts read these rows, so what is known of who is there goes in headings between them. */
function rowsOf(entries: readonly LobbyEntry[]): string[] {
  return GROUPS.flatMap((status) => {
    const rows = entries.filter((entry) => entry.status === status).flatMap(linesOf);
    return status !== "live" && rows.length > 0 ? ["", GROUP_HEADINGS[status], ...rows] : rows;
  });
}

function linesOf(entry: LobbyEntry): string[] {
  const { room, others } = entry;
  const row = line(plainText(room.code), progressOf(room.game), headingOf(room));
  return others > 0 ? [row, line("", "", describeOthers(entry))] : [row];
}

function line(code: string, game: string, players: string): string {
  return `${code.padEnd(8)}${game.padEnd(11)}${players}`;
}

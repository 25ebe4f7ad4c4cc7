// What the screen asks of the server while keys wait, and the message that each answer becomes.
import type { Client } from "../api/client.js";
import { RequestError } from "../api/errors.js";
import { isSameServer } from "../game/servers.js";
import { isNotFound, notFoundOf } from "../text/servers.js";
import { askCoach } from "./coach-requests.js";
import type { RequestEffect } from "./messages.js";
import { type Answer, askAsPlayer, type ScreenConnector } from "./players.js";
import type { TournamentEffects } from "./tournament-effects.js";

const ELSEWHERE = "paste the whole link, or the command with its --server";

/** What a request may need besides its connection. */
interface RequestContext {
  readonly connector: ScreenConnector;
  /** The rooms in which the player in use has sat in this window. */
  readonly playedIn: ReadonlySet<string>;
  /** The tournament that is followed, if any. */
  readonly tournament: TournamentEffects | undefined;
}

/** Sends a request. Those that change a room return no message, since the change arrives as room events. */
export async function ask(context: RequestContext, client: Client, request: RequestEffect): Promise<Answer> {
  switch (request.type) {
    case "create":
      return { client, message: { type: "seated", room: await client.create(request.options) } };
    case "resume":
    case "join":
    case "takeSeat":
    case "takeOtherSeat":
    case "changeName":
      return askAsPlayer(context.connector, client, request, context.playedIn).catch((error: unknown) => {
        throw request.type === "join" ? namingServer(error, client) : error;
      });
    case "onServer": {
      const { server } = request;
      const other = isSameServer(server, client.url)
        ? client
        : await context.connector.connect(client.player.name, server);
      return ask(context, other, request.request).catch(async (error: unknown) => {
        if (other !== client) await other.close();
        throw namingServer(error, other);
      });
    }
    case "watch":
      return { client, message: { type: "watching", room: await client.watch(request.code, { spectate: true }) } };
    case "tournament": {
      const tournament = await client.tournaments.watch(request.code);
      return { client, message: { type: "tournamentOpened", tournament, enter: request.enter } };
    }
    case "inTournament":
      await context.tournament?.ask(request);
      return { client };
    case "askHint":
      return {
        client,
        message: { type: "hint", hint: await client.hint(request.room), version: request.room.version },
      };
    case "move":
      await client.move(request.room, request.move);
      return { client };
    case "resign":
    case "rematch":
    case "undo":
      await client[request.type](request.room);
      return { client };
    default:
      return { client, message: await askCoach(client, request) };
  }
}

/** Adds the server that was asked to a refusal that it has no such room or game. Doing so twice changes nothing. */
function namingServer(error: unknown, { url }: Client): unknown {
  return isNotFound(error) ? new RequestError(error.code, notFoundOf(error, url, ELSEWHERE)) : error;
}

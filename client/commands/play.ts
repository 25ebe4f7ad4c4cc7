import { isTournamentCode, LEVELS } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { closestWord, didYouMean } from "@tictactoe/shared/suggest";
import { plainText, quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import type { Client } from "../api/client.js";
import { playInLines } from "../line/line-game.js";
import { counted } from "../text/phrases.js";
import { type CommandContext, runConnected } from "./context.js";
import type { Environment } from "./environment.js";
import { type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import {
  type CommonOptions,
  clientCommand,
  isCode,
  isLink,
  readRoom,
  readTarget,
  withShareOptions,
} from "./options.js";
import { shellCommand } from "./shell.js";
import { findSeatAndPlay, playSeat, showTournament } from "./take-seat.js";

/** Adds the commands that start a game or return to one. */
export function addPlayCommands(program: Command, environment: Environment): void {
  // `tictactoe` alone runs this.
  const home = clientCommand(program, "home [link]", "the home screen; in line mode, the same as play", [
    "home --name Ada",
    "home --share",
    "home https://games.example.org/",
  ]);
  withShareOptions(home).action((link: string | undefined, options: CommonOptions) => {
    if (link !== undefined && !isLink(link)) {
      throw new InvalidArgumentError(`${quote(link)} is not a link. Put the command first, and its options after it.`);
    }
    if (readTarget(home, "room", link) !== undefined) {
      throw new InvalidArgumentError("home takes only a link to a server's front page. For a room, use join or watch.");
    }
    return runConnected(options, environment, async (context, client) => {
      if (context.wantsScreen) return context.runScreen(client, { type: "home" });
      return playInLines(context, { client, room: await client.create() });
    });
  });

  const play = clientCommand(program, "play", "start a new game", [
    "play --level hard --as o",
    "play ultimate easy",
    "play --board 15 --level 6",
    "play --board ultimate",
    "play --friend --share",
    "play --friend --turn-seconds 20",
    "play --friend --clock 3+2",
    "play --anyone --server games.example.org",
    "play --local --name Ada --other-name Grace",
  ]);
  explainUnknownWords(program, play, environment);
  withShareOptions(withGameOptions(play)).action((options: GameOptions) => {
    const wanted = roomOptions(options);
    return runConnected(options, environment, async (context, client) =>
      playSeat(context, { client, room: await client.create(wanted) }),
    );
  });

  const join = clientCommand(program, "join <code>", "take a seat in a room or enter a tournament, by code or link", [
    "join K7QX2M",
    "join TK7QX2M",
    "join http://192.168.1.20:7333/#K7QX2M",
    "join K7QX2M --server games.example.org --name Grace",
  ]);
  withShareOptions(join).action((target: string, options: CommonOptions) => {
    const code = readRoom(join, target);
    return runConnected(options, environment, async (context, client) => {
      if (!isTournamentCode(code)) return findSeatAndPlay(context, client, code, { offersOtherSeat: true });
      return showTournament(context, client, await client.tournaments.watch(code), { enter: true });
    });
  });

  const examples = ["resume", "resume --name Ada", "resume --share"];
  const resume = clientCommand(program, "resume", "return to your latest unfinished game", examples);
  withShareOptions(resume).action((options: CommonOptions) => runConnected(options, environment, resumeLatest));
}

function resumeLatest(context: CommandContext, client: Client): Promise<void> {
  const { links, wantsScreen } = context;
  const { name } = client.player;
  const [code, ...rest] = client.unfinishedRooms;
  if (!code) throw new Error(`${name} has no unfinished game here. Start one with: ${links.commandFor("play")}`);
  const [next] = rest;
  const join = links.commandFor("join", next ?? "", "--name", name);
  const where = wantsScreen ? ". Esc shows the list." : `: ${plainText(rest.join(", "))}. Go to one with: ${join}`;
  const aside = next && `You have ${counted(rest.length, "more unfinished game")}${where}`;
  return findSeatAndPlay(context, client, code, { aside });
}

/** Makes the refusal of a stray word, after `play` or in place of a command, say what may have been meant. */
function explainUnknownWords(program: Command, play: Command, environment: Environment): void {
  play.allowExcessArguments().hook("preAction", ({ args: [word] }) => {
    if (word === undefined) return;
    throw new InvalidArgumentError(
      `${quote(word)} does not describe a game. ${adviceOn(word, program.args.slice(1), play, environment)}`,
    );
  });
  program.on("command:*", ([word = ""]: string[]) => {
    const commands = ["help", ...program.commands.map((command) => command.name())];
    const advice = didYouMean(word, commands).trim() || adviceOn(word, program.args, play, environment);
    throw new InvalidArgumentError(`unknown command '${word}'. ${advice}`);
  });
}

/** `typed` is the word among the other arguments, which a suggestion keeps. */
function adviceOn(word: string, typed: string[], play: Command, environment: Environment): string {
  const meanings = new Map([
    ...LEVELS.filter((level) => !Number(level)).map((level) => [level, `--level ${level}`] as const),
    ...VARIANTS.map((variant) => [variant, `--board ${variant}`] as const),
    ...play.options.map((option) => [option.name(), option.flags] as const),
  ]);
  const meant = meanings.get(closestWord(word, [...meanings.keys()]) ?? "");
  const at = typed.lastIndexOf(word);
  const before = shellCommand(environment, ["play", ...typed.slice(0, at)]);
  const corrected = shellCommand({ ...environment, command: `${before} ${meant}` }, typed.slice(at + 1));
  const join = shellCommand(environment, ["join", word.toUpperCase()]);
  const advice = [
    ...(meant ? [`Did you mean: ${corrected}`] : []),
    ...(isCode(word) && !isTournamentCode(word) ? [`If it is a room's code: ${join}`] : []),
  ];
  return advice.join("? ") || `See: ${environment.command} --help`;
}

import { Command } from "commander";
import { expect, test } from "vitest";
import { addClientCommands } from "../../client/commands/index.js";
import { understandArguments } from "../../entry/arguments.js";

const program = new Command();
addClientCommands(program, {});

test.each([
  ["", "home"],
  ["--name hard --brief", "home --name hard --brief"],
  ["--friend", "play --friend"],
  ["play hard", "play --level hard"],
  ["Play Ultimate easy o", "play --board ultimate --level easy --as o"],
  ["15", "play --board 15"],
  ["play against a friend", "play --friend"],
  ["play level hard --6x5", "play --level hard --board 6x5"],
  ["play —friend -private --name x", "play --friend --private --name x"],
  ["--server play watch", "watch --server play"],
  ["k7qx2m --name Ada", "join k7qx2m --name Ada"],
  ["join K7Q X2M --name Ada", "join K7QX2M --name Ada"],
  ["tk7qx2m", "join tk7qx2m"],
  ["watch tournament TK7Q-X2M", "watch TK7QX2M"],
  ["teacher", "teacher"],
  ["join K7Q-X2M", "join K7QX2M"],
  ["watch --room K7QX2M --json", "watch K7QX2M --json"],
  ["watch --code=K7QX2M", "watch K7QX2M"],
  ["watch #K7QX2M.", "watch K7QX2M"],
  ["resume K7QX2M --name Ada", "join K7QX2M --name Ada"],
  ["resume http://games.test/#K7QX2M", "join http://games.test/#K7QX2M"],
  ["--name Ada http://games.test/", "home --name Ada http://games.test/"],
  ["--share", "home --share"],
  ["resume --name K7QX2M", "resume --name K7QX2M"],
  ["replay last --name last", "replay 1 --name last"],
  ["bot easy -- level hard", "bot easy -- level hard"],
  ["paly hard", "paly hard"],
  ["--name Ada histroy", "histroy --name Ada"],
  ["--name Ada against a friend", "play --name Ada --friend"],
  ["--name Ada hard", "play --name Ada --level hard"],
  ["--name Ada practise", "practice --name Ada"],
])("%j is read as %j", (typed, meant) => {
  expect(understandArguments(program, typed.split(" ").filter(Boolean))).toEqual(meant.split(" "));
});

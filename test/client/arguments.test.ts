import { Command } from "commander";
import { expect, test } from "vitest";
import { addClientCommands } from "../../client/commands/index.js";
import { understandArguments } from "../../entry/arguments.js";

const program = new Command();
addClientCommands(program, {});

test.each([
  ["", "home"],
  ["--name hard --brief", "home --name hard --brief"],
  ["play hard", "play --level hard"],
  ["play Ultimate easy", "play --board ultimate --level easy"],
  ["play 5 --level 7", "play --board 5 --level 7"],
  ["play 15", "play --board 15"],
  ["play --name hard friend 6x5", "play --name hard --friend --board 6x5"],
  ["k7qx2m --name Ada", "join k7qx2m --name Ada"],
  ["tk7qx2m", "join tk7qx2m"],
  ["teacher", "teacher"],
  ["resume K7QX2M --name Ada", "join K7QX2M --name Ada"],
  ["resume http://games.test/#K7QX2M", "join http://games.test/#K7QX2M"],
  ["resume --name K7QX2M", "resume --name K7QX2M"],
  ["http://games.test/#K7QX2M", "join http://games.test/#K7QX2M"],
  ["http://games.test/#game/abc", "replay http://games.test/#game/abc"],
  ["http://games.test/ --name Ada", "home http://games.test/ --name Ada"],
  ["--share", "home --share"],
  ["replay last --name last", "replay 1 --name last"],
  ["bot easy -- level hard", "bot easy -- level hard"],
  ["paly hard", "paly hard"],
])("%j is read as %j", (typed, meant) => {
  expect(understandArguments(program, typed.split(" ").filter(Boolean))).toEqual(meant.split(" "));
});

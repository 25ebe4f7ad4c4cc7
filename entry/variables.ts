// The one place where the environment's settings are made fit to read. Everything else reads the result.
import { parsePath } from "@tictactoe/server/commands";
import { closestName } from "@tictactoe/shared/suggest";
import type { Command } from "commander";

const PREFIX = "TICTACTOE_";
/** The prefix as people get it wrong, or after the byte order mark that begins some files. */
const LOOSE_PREFIX = /^\W*tic_?tac_?toe_/i;
/** The variables that belong to no option. */
const WITHOUT_OPTIONS = ["TICTACTOE_HOME", "TICTACTOE_COMMAND", "TICTACTOE_ADMIN_TOKEN"];
/** Kubernetes, and Docker's links, describe a service named `tictactoe` or `tictactoe-redis` in these. */
const SERVICE_VARIABLE = /_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP|SCTP)|_PORT=(tcp|udp|sctp):\/\//;

/**
 * Takes off what env files leave on a value: spaces, a CR, and a pair of quotes. Unsets what is then empty, since
 * Compose passes unset variables along as empty ones, and what describes a service. Throws for a bad data folder.
 */
export function cleanVariables(env: NodeJS.ProcessEnv): void {
  for (const [name, raw = ""] of Object.entries(env)) {
    if (name !== "PORT" && !name.startsWith(PREFIX)) continue;
    const value = raw.trim().replace(/^"\s*([^"]*?)\s*"$|^'\s*([^']*?)\s*'$/, "$1$2");
    if (value === "" || SERVICE_VARIABLE.test(`${name}=${value}`)) delete env[name];
    else env[name] = value;
  }
  if (env.TICTACTOE_HOME) env.TICTACTOE_HOME = parsePath(env.TICTACTOE_HOME, "TICTACTOE_HOME");
}

/** A warning for each variable that looks like a setting, but that no command reads. It never shows a value. */
export function unknownVariables(env: NodeJS.ProcessEnv, program: Command): string[] {
  const known = [...WITHOUT_OPTIONS, ...variablesOf(program)];
  const endings = known.map((name) => name.slice(PREFIX.length));
  // Windows ignores the case of a variable's name.
  const isRead = (name: string): boolean => known.includes(name.toUpperCase()) && env[name.toUpperCase()] === env[name];
  return Object.keys(env)
    .filter((name) => LOOSE_PREFIX.test(name) && !isRead(name))
    .map((name) => {
      const meant = closestName(name.replace(LOOSE_PREFIX, ""), endings);
      const advice = meant ? `Did you mean ${PREFIX}${meant}?` : "A command's --help lists its variables.";
      return `${name.replace(/[^!-~]/g, "?")} is not a setting, so it is ignored. ${advice}`;
    });
}

function variablesOf({ options, commands }: Command): string[] {
  const own = options.flatMap(({ envVar }) => (envVar?.startsWith(PREFIX) ? [envVar] : []));
  return [...own, ...commands.flatMap(variablesOf)];
}

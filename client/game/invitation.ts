// Reads what people send each other: a room's or a tournament's code, a link, or a shell command, alone or inside a message.
import { toServerUrl } from "../api/address.js";
import { ConnectionError } from "../api/errors.js";

/** What an invitation is to. `server` is a WebSocket URL, and is missing if the invitation names no server. */
export type Invitation = { readonly server?: string } & (
  | { readonly action: "join" | "watch"; readonly code: string }
  | { readonly action: "replay"; readonly gameId: string }
);

/** Text beyond this is not read. */
export const MAX_INVITATION_LENGTH = 1000;

/** A code as servers make them. Among other words nothing looser will do, or `join please` would name a room. */
export const ROOM_CODE = "[2-9A-HJKMNP-Z]{6}";
const TOURNAMENT_CODE = `T${ROOM_CODE}`;
const CODE = `T?${ROOM_CODE}`;
const BARE_CODE = new RegExp(String.raw`^(?:[a-z\d]{6}|${TOURNAMENT_CODE})$`, "i");
/** Such as `teacher` or `Tuesday`, which fit the pattern of a tournament's code. */
const SEVEN_LETTER_WORD = /^[Tt][a-z]{6}$/;
const GAME_ID = String.raw`[\w-]{16,64}`;
const VALUE = String.raw`(?:'[^']*'|"[^"]*"|[^\s'"-]\S*)`;
const OPTIONS = String.raw`(?: --[\w-]+(?:[= ]${VALUE})?)*`;
const LINK = /(https?:\/\/[^\s#"'<>]+)#(?:game\/([\w-]+)|(t?[a-z\d]{6})\b)/i;
const COMMANDS = [
  ["join", CODE],
  ["watch", CODE],
  ["replay", GAME_ID],
] as const;

/** The invitation in a text; `undefined` if there is none, or if the server that it names is not a valid address. */
export function readInvitation(raw: string): Invitation | undefined {
  const text = raw
    .slice(0, MAX_INVITATION_LENGTH)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    // Chat programs restyle quotes and double hyphens.
    .replace(/[“”‘’`]/g, '"')
    .replace(/ [–—](?=[a-z])/g, " --");
  try {
    return readLink(text) ?? readCommand(text) ?? readCode(text);
  } catch (error) {
    if (error instanceof ConnectionError) return undefined;
    throw error;
  }
}

function readLink(text: string): Invitation | undefined {
  const [, address, gameId, code = ""] = LINK.exec(text) ?? [];
  if (!address) return undefined;
  const server = toServerUrl(address);
  return gameId ? { action: "replay", gameId, server } : { action: "join", code: code.toUpperCase(), server };
}

function readCommand(text: string): Invitation | undefined {
  for (const [action, pattern] of COMMANDS) {
    const command = new RegExp(String.raw`\b${action}(${OPTIONS}) ["']?(${pattern})\b["']?(${OPTIONS})`, "gi");
    const matches = [...text.matchAll(command)].filter(([, , id = ""]) => !SEVEN_LETTER_WORD.test(id));
    const [, before, id, after] = matches.at(-1) ?? [];
    if (!id) continue;
    const server = serverOf(`${before}${after}`, text);
    return action === "replay" ? { action, gameId: id, server } : { action, code: id.toUpperCase(), server };
  }
  return undefined;
}

/** The server that a command's options name, or else the variables that are set before it. */
function serverOf(options: string, text: string): string | undefined {
  const [, address] =
    new RegExp(`--server[= ](${VALUE})`, "i").exec(options) ??
    new RegExp(`TICTACTOE_SERVER=(${VALUE})`, "i").exec(text) ??
    [];
  if (address) return toServerUrl(address.replace(/^["']|["'.,;!?)]+$/g, ""));
  const [, port] = /--port[= ]["']?(\d+)/i.exec(options) ?? /TICTACTOE_PORT=["']?(\d+)/i.exec(text) ?? [];
  return port && toServerUrl(`localhost:${port}`);
}

/** A code by itself, however it is spaced or quoted, or the only word in a sentence that is written like a code. */
function readCode(text: string): Invitation | undefined {
  const bare = text.replace(/[\s\p{P}<>]/gu, "");
  const words = [...new Set(text.match(new RegExp(String.raw`\b${CODE}\b`, "g")))];
  // Beside a code, `TUESDAY` is a word in capitals.
  const [word, ...others] = words.length > 1 ? words.filter((each) => !/^T[A-Z]{6}$/.test(each)) : words;
  const code = BARE_CODE.test(bare) ? bare.toUpperCase() : others.length === 0 && word;
  return code ? { action: "join", code, server: serverOf(text, text) } : undefined;
}

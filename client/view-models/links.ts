// Servers' addresses, the links to their pages, and reading the invitations that people send each other.
import { DEFAULT_PORT, nameRuleBrokenBy } from "@tictactoe/shared/protocol";
import { toServerUrl } from "../api/address.js";
import { ConnectionError } from "../api/errors.js";

const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;

/** Whether a URL's host is one of the names that a computer has for itself. */
export function isThisComputer(url: string): boolean {
  return LOOPBACK.test(new URL(url).hostname);
}

/** Whether two URLs reach one server in the same way. */
export function isSameServer(first: string, second: string): boolean {
  const keyOf = (url: string): string => {
    const { protocol, hostname, port, pathname } = new URL(url);
    return `${protocol}${isThisComputer(url) ? "localhost" : hostname}:${port}${pathname.replace(/\/$/, "")}`;
  };
  return keyOf(first) === keyOf(second);
}

/** The shortest address that `--server` reads as this URL, such as `example.org` for `ws://example.org:7333`. */
export function shortAddress(url: string): string {
  const { hostname, host, port } = new URL(url);
  const short = port === String(DEFAULT_PORT) ? hostname : host;
  return toServerUrl(short) === url ? short : url;
}

/** A URL with the other's path, if the two paths differ by a last slash and nothing else. */
export function withSlashAsIn(url: string, other: string): string | undefined {
  const { origin, pathname, search } = new URL(url);
  const path = new URL(other).pathname;
  return path === `${pathname}/` || pathname === `${path}/` ? toServerUrl(`${origin}${path}${search}`) : undefined;
}

/** A server's page: at its `--public-url` if it has one. The last slash lets the page load its files relative to it. */
export function pageUrlOf({ url, webUrl }: { readonly url: string; readonly webUrl?: string }): string {
  const { origin, pathname, search } = new URL(webUrl ?? url.replace(/^ws/, "http"));
  return `${origin}${pathname.replace(/\/?$/, "/")}${search}`;
}

/** The link that offers a room's free seat, or else watches the room. */
export function roomLink(pageUrl: string, code: string): string {
  return `${pageUrl}#${encodeURIComponent(code)}`;
}

export function replayLink(pageUrl: string, gameId: string): string {
  return `${pageUrl}#game/${encodeURIComponent(gameId)}`;
}

export interface LinkedPlayer {
  readonly token: string;
  readonly name?: string;
}

export const PLAYER_LINK_WARNING =
  "Whoever has this link is you on this server, and that cannot be undone. Show it to nobody.";

/** The link that makes a browser a player. Its secret is the token, and then the name, which a server does not keep. */
export function playerLink(pageUrl: string, { token, name = "" }: LinkedPlayer): string {
  // Punctuation at the end of a link would be taken for part of a sentence.
  const escaped = encodeURIComponent(name).replace(/[.!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `${pageUrl}#player/${encodeURIComponent(token)}/${escaped}`;
}

/** Reads what follows `#player/`; `undefined` if it is damaged. */
export function readPlayerSecret(secret: string): LinkedPlayer | undefined {
  try {
    const [token = "", name] = secret.split("/").map(decodeURIComponent);
    if (token.length < 21 || token.length > 128 || (name && nameRuleBrokenBy(name.trim()))) return undefined;
    return { token, name: name?.trim() || undefined };
  } catch {
    return undefined;
  }
}

/** What an invitation is to. `server` is a WebSocket URL, and is missing if the invitation names no server. */
export type Invitation = { readonly server?: string } & (
  | { readonly action: "join" | "watch"; readonly code: string }
  | { readonly action: "replay"; readonly gameId: string }
);

/** Text beyond this is not read. */
export const MAX_INVITATION_LENGTH = 1000;

/** A code as servers make them. Among other words nothing looser will do, or `join please` would name a room. */
export const ROOM_CODE = "[2-9A-HJKMNP-Z]{6}";
const CODE = `T?${ROOM_CODE}`;
const BARE_CODE = new RegExp(String.raw`^(?:[a-z\d]{6}|T${ROOM_CODE})$`, "i");
/** Such as `teacher` or `Tuesday`, which fit the pattern of a tournament's code. */
const SEVEN_LETTER_WORD = /^[Tt][a-z]{6}$/;
const GAME_ID = String.raw`[\w-]{16,64}`;
const VALUE = String.raw`(?:'[^']*'|"[^"]*"|[^\s'"-]\S*)`;
const OPTIONS = String.raw`(?: --[\w-]+(?:[= ]${VALUE})?)*`;
const LINK = /(https?:\/\/[^\s#"'<>]+)#(?:game\/([\w-]+)|(t?[a-z\d]{6})\b)/i;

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
  // `player` would be read as a code.
  if (text.includes("#player/")) return undefined;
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
  for (const action of ["join", "watch", "replay"] as const) {
    const pattern = action === "replay" ? GAME_ID : CODE;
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

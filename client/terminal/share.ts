// How other people reach the server: the address to share on the local network, and the links and commands to paste.

import { QUICK_MATCH_TURN_SECONDS, type RoomSnapshot, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { isDefaultGame } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import ipaddr from "ipaddr.js";
import type { Client } from "../api/client.js";
import { suggestName } from "../text/choices.js";
import { timingNameOf } from "../text/phrases.js";
import { boardNameOf } from "../text/room.js";
import { formatOf } from "../text/tournament.js";
import { pageUrlOf, replayLink, roomLink } from "../view-models/links.js";
import type { TakenSeat } from "../view-models/seats.js";

/** Network interfaces by name, as `os.networkInterfaces()` gives them. */
export type NetworkInterfaces = NodeJS.Dict<readonly { readonly address: string; readonly internal: boolean }[]>;

/** The kinds of network, with the likeliest to hold a friend's device first. */
const KINDS = ["local", "public", "vpn", "virtual", "link-local"] as const;

/** One of this computer's addresses. */
export interface NetworkAddress {
  readonly address: string;
  readonly interfaceName: string;
  readonly kind: (typeof KINDS)[number];
}

const VPN_NAME =
  /^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham|gpd|cscotun|nord|proton)|vpn|tailscale|wireguard|zerotier|hamachi|warp|anyconnect|mullvad/i;
/** Containers' and virtual machines' networks. Linux's `br0` and Hyper-V's external switch carry a real one. */
const VIRTUAL_NAME =
  /^(docker|br-[\da-f]{12}|veth(?!ernet \(external)|virbr|lx[cd]br|incusbr|podman|cni|flannel|cali|cilium|vboxnet|vmnet|vmenet|vnic|bridge\d{3})|virtualbox|vmware/i;
/** The default ranges of VirtualBox's host-only network, which Windows names like any other, and of libvirt's. */
const VIRTUAL_RANGE = /^192\.168\.(56|122)\.1$/;
/** Within a kind: home routers' range, then offices', then the rest, where Docker and WSL pick theirs. */
const PREFIXES = ["192.168.", "10.", ""];

/** The addresses that another device could use, best first. An interface with no IPv4 address offers one of IPv6. */
export function rankAddresses(interfaces: NetworkInterfaces): NetworkAddress[] {
  const found = Object.entries(interfaces).flatMap(([interfaceName, all = []]) => {
    const addresses = all.filter(({ internal }) => !internal).map(({ address }) => address);
    const v4 = addresses.filter((address) => !address.includes(":"));
    // A link-local IPv6 address needs a zone, which a link cannot hold.
    const v6 = addresses.filter((address) => ipaddr.parse(address).range() !== "linkLocal").slice(0, 1);
    return (v4.length > 0 ? v4 : v6).map((address) => ({
      address,
      interfaceName,
      kind: kindOf(interfaceName, address),
    }));
  });
  const byKind = ({ kind }: NetworkAddress): number => KINDS.indexOf(kind);
  const byRange = ({ address }: NetworkAddress): number =>
    address.includes(":") ? PREFIXES.length : PREFIXES.findIndex((prefix) => address.startsWith(prefix));
  return found.sort((a, b) => byKind(a) - byKind(b) || byRange(a) - byRange(b));
}

function kindOf(interfaceName: string, address: string): NetworkAddress["kind"] {
  const range = ipaddr.parse(address).range();
  if (range === "linkLocal") return "link-local";
  if (VIRTUAL_NAME.test(interfaceName) || VIRTUAL_RANGE.test(address)) return "virtual";
  // Tailscale and its like take their addresses from the range for carrier-grade NAT.
  if (VPN_NAME.test(interfaceName) || range === "carrierGradeNat") return "vpn";
  return range === "unicast" ? "public" : "local";
}

/** An address and a port as a WebSocket URL. */
export function urlAt({ address }: NetworkAddress, port: number): string {
  return `ws://${address.includes(":") ? `[${address}]` : address}:${port}`;
}

/** The address at which guests reach the server that this process hosts. */
export interface Share extends NetworkAddress {
  /** The server's WebSocket URL there. */
  readonly url: string;
  /** This computer's other addresses, best first. */
  readonly others: readonly NetworkAddress[];
}

/** The server cannot be shared. The message says why, and what to do. */
export class ShareError extends Error {}

const AUDIENCES: Record<NetworkAddress["kind"], string> = {
  local: "your network",
  public: "a public address, which the Internet may reach",
  vpn: "a VPN",
  virtual: "a virtual network, which phones cannot reach",
  "link-local": "a network with no router",
};

/** Such as `Shared on your network (wlan0).` */
export function audienceOf({ kind, interfaceName }: NetworkAddress): string {
  return `Shared on ${AUDIENCES[kind]} (${interfaceName}).`;
}

/** What to check if a guest cannot connect. */
export function firewallAdvice({ url }: Share): string {
  return `No answer? Use the same network, and let port ${new URL(url).port || 80} through the firewall.`;
}

/** Said while the server is shared. */
export const QUITTING_DISCONNECTS = "If you quit, your guests are cut off.";

/** Said once a shared server has stopped. */
export const GUESTS_DISCONNECTED = "Sharing has ended: this terminal was the server, so any guests are cut off.";

/** What line mode says when sharing begins. */
export function describeShare(share: Share): string[] {
  const others = share.others.map(({ address, interfaceName }) => `${address} (${interfaceName})`);
  return [
    `${audienceOf(share)} Its page is ${pageUrlOf(share)}`,
    `${QUITTING_DISCONNECTS} ${firewallAdvice(share)}`,
    ...(others.length > 0 ? [`Other addresses, for --share-on: ${others.join(", ")}`] : []),
  ].map((line) => plainText(line));
}

/** Tells other people, and other terminals, how to reach the server in use. */
export interface ShareLinks {
  /** A shell command that runs this program with some arguments, against the same server. */
  commandFor(...words: string[]): string;
  /** How other people reach the server that a client is connected to. */
  forGuests(client: Pick<Client, "url" | "webUrl" | "hasWebPage">): GuestAccess;
  /** Whether this process hosts a server that is open to the local network. It may not be the one in use. */
  readonly isSharing: boolean;
}

/** How other people reach the server in use. */
export interface GuestAccess {
  /** A shell command that names the server by the address which they should use. */
  commandFor(...words: string[]): string;
  /** Where their browsers find its page; `undefined` if it has none, or if `isLocalOnly`. */
  readonly pageUrl?: string;
  /** Set if it is the server that this process hosts and shares. */
  readonly share?: Share;
  /** Whether the only address that is known for it works on this computer alone. */
  readonly isLocalOnly: boolean;
}

/** The link and the commands to paste for a room in which the player has just taken a seat. */
export function invitation(links: ShareLinks, { client, room }: TakenSeat): string[] {
  const code = plainText(room.code);
  const guests = links.forGuests(client);
  const awaitsFriend = !room.game && room.opponent === "friend";
  const lines = [`Room ${code}. Watch it with: ${guests.commandFor("watch", code)}`];
  if (awaitsFriend) lines.push(`Your friend joins with: ${guests.commandFor("join", code)}`);
  if (!room.game && room.opponent === "anyone")
    lines.push(`A rival on this computer needs a name of their own: ${rivalCommand(links, client.player.name, room)}`);
  if (guests.pageUrl) lines.push(`In a browser: ${roomLink(guests.pageUrl, code)}`);
  return lines;
}

/** Names the link to a finished game. */
export function replayLinkOf(pageUrl: string, gameId: string): string {
  return `Link to this replay: ${replayLink(pageUrl, gameId)}`;
}

/** How a second person on this computer asks for a quick match. They need another name to be paired with the first. */
export function rivalCommand(links: ShareLinks, ownName: string, room: RoomSnapshot): string {
  return links.commandFor("play", "--anyone", "--name", suggestName(ownName)) + matchFlags(room);
}

/** The options, each after a space, that a rival must add to be paired with a waiting room. */
export function matchFlags(room: Pick<RoomSnapshot, "rules" | "turnSeconds" | "clock">): string {
  const { rules, turnSeconds, clock } = room;
  const board = isDefaultGame(rules)
    ? ""
    : ` --board ${rules.variant ?? `${boardNameOf(rules)} --in-a-row ${rules.inARow}`}`;
  const tiebreak = rules.tiebreak ? ` --tiebreak ${rules.tiebreak}` : "";
  if (clock) return `${board}${tiebreak} --clock ${timingNameOf({ clock })}`;
  return board + tiebreak + (turnSeconds === QUICK_MATCH_TURN_SECONDS ? "" : ` --turn-seconds ${turnSeconds}`);
}

/** The last line printed to a player: how to come back, if they have a game to come back to. */
export function exitMessage(links: ShareLinks, name: string, canResume: boolean): string {
  if (!canResume) return "Thanks for playing.";
  return `Your seat is kept. Come back with: ${comeBackCommand(links, name, "resume")}`;
}

/** A command, such as `resume`, that brings a player back under their name, and lets their guests back in. */
export function comeBackCommand(links: ShareLinks, name: string, ...words: string[]): string {
  return links.commandFor(...words, "--name", name, ...(links.isSharing ? ["--share"] : []));
}

/** Such as `Tournament TK7QX2M: Friday. Round-robin, 2 games a pair, 3x3, 30 s a move.` */
export function tournamentHeading(tournament: TournamentSnapshot): string {
  const { code, title } = tournament;
  return `${plainText(`Tournament ${code}${title ? `: ${title}` : ""}`)}. ${formatOf(tournament)}.`;
}

/** The link to a tournament, and the command that watches it. */
export function watchingInvitation(links: ShareLinks, client: Client, code: string): string[] {
  const guests = links.forGuests(client);
  return [
    ...(guests.pageUrl ? [`In a browser: ${roomLink(guests.pageUrl, code)}`] : []),
    `Watch it with: ${guests.commandFor("watch", code)}`,
  ];
}

/** How people and programs enter a tournament, and watch it. */
export function tournamentInvitation(links: ShareLinks, client: Client, code: string): string[] {
  const guests = links.forGuests(client);
  return [
    `People enter with: ${guests.commandFor("join", code)}`,
    `Programs enter with: ${guests.commandFor("bot", "--join", code, "--", "PROGRAM")}`,
    ...watchingInvitation(links, client, code),
    ...(guests.isLocalOnly ? ["Only this computer can enter. For phones and other computers, use --share."] : []),
  ];
}

/** Whether an organiser may leave. `isHosting` is whether this process is the tournament's server. */
export function leavingAdvice(isHosting: boolean): string {
  return isHosting
    ? "This terminal is the server: if you leave, play stops until this computer hosts again. The tournament is kept."
    : "You need not stay connected: the server runs the tournament.";
}

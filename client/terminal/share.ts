// Sharing the hosted server on the local network: the address that other devices are likeliest to reach, and what is said.
import { plainText } from "@tictactoe/shared/text";
import ipaddr from "ipaddr.js";
import { pageUrlOf } from "../view-models/links.js";

/** Network interfaces by name, as `os.networkInterfaces()` gives them. */
export type NetworkInterfaces = Readonly<
  Record<string, readonly { readonly address: string; readonly internal: boolean }[] | undefined>
>;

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

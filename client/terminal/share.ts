// The hosted server while it is open to the local network, and what is said about it.
import { plainText } from "@tictactoe/shared/text";
import { pageUrlOf } from "../view-models/links.js";
import type { NetworkAddress } from "./network-addresses.js";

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

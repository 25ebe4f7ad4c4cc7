import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import { openWebSocket } from "./node-websocket.js";
import type { OpenSocket } from "./socket.js";

/** Opens sockets through an HTTP proxy, each in a `CONNECT` tunnel. */
export function tunnelThrough(proxy: URL): OpenSocket {
  return (url, listener) => {
    // Closing a socket does not reach a tunnel that the proxy has yet to grant, so that is aborted separately.
    const asking = new AbortController();
    let proxyStatus: number | undefined;
    const agent = new HttpsProxyAgent(proxy, { signal: asking.signal });
    agent.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
      proxyStatus = statusCode;
    });
    const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
    // The agent gives TLS no name for an IP address, and Node would then check the certificate against the proxy's.
    const checkHost = (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate);
    return openWebSocket(
      url,
      {
        ...listener,
        failed: (failure) => listener.failed(proxyStatus === 200 ? failure : { kind: "proxy", failure }),
        closed: () => {
          if (proxyStatus === undefined) asking.abort();
          listener.closed();
        },
      },
      { agent, checkServerIdentity: checkHost },
    );
  };
}

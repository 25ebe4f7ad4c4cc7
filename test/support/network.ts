import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import tls from "node:tls";
import { onTestFinished } from "vitest";
import { scratch } from "./folders.js";

export { freePort } from "../../scripts/rig/free-port.mjs";

/**
 * A TCP relay to a loopback port, which can lose what either end says, refuse connections and cut them.
 * Given a `certificate`, it takes its connections over TLS.
 */
export async function relay(port, certificate) {
  const sockets = new Set();
  const control = {
    losesRequests: false,
    losesReplies: false,
    refuses: false,
    cut() {
      for (const socket of sockets) socket.destroy();
      control.losesRequests = false;
      control.losesReplies = false;
    },
  };
  const accept = (near) => {
    if (control.refuses) return near.destroy();
    const far = net.connect(port, "127.0.0.1");
    near.on("data", (data) => control.losesRequests || far.write(data));
    far.on("data", (data) => control.losesReplies || near.write(data));
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.end());
    }
  };
  const server = certificate ? tls.createServer(certificate, accept) : net.createServer(accept);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    control.cut();
  });
  const own = server.address().port;
  return Object.assign(control, { port: own, url: `${certificate ? "wss" : "ws"}://127.0.0.1:${own}` });
}

/** A certificate for 127.0.0.1, made with `openssl`. A process trusts it if `NODE_EXTRA_CA_CERTS` names its `file`. */
export function selfSignedCertificate() {
  const folder = scratch();
  const [file, keyFile] = [path.join(folder, "cert.pem"), path.join(folder, "key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-out", file, "-keyout", keyFile], { stdio: "pipe" });
  return { file, cert: fs.readFileSync(file), key: fs.readFileSync(keyFile) };
}

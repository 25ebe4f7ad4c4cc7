import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { start } from "./command.js";
import { scratch } from "./folders.js";

/** Runs a `server` block from the docs on loopback, until the test ends. Returns its certificate, made for `localhost`. */
export async function startNginx(example, port, serverPort) {
  const folder = scratch();
  const [cert, key] = [path.join(folder, "fullchain.pem"), path.join(folder, "privkey.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  const site = example
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/(?<=proxy_pass http:\/\/127\.0\.0\.1:)7333/, serverPort)
    .replaceAll("/etc/ssl/games", folder);
  await runNginx(
    folder,
    `master_process off; events {} http { access_log off; ${temporaryPaths(folder)} ${site} }`,
    port,
  );
  return cert;
}

/** Directives that keep nginx's temporary files in a folder. */
export function temporaryPaths(folder) {
  return ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${folder};`).join("");
}

/** Runs nginx in a folder until the test ends, and waits until it listens. */
export async function runNginx(folder, config, port) {
  fs.writeFileSync(path.join(folder, "nginx.conf"), `daemon off; pid pid; ${config}`);
  const nginx = start("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  // Killing it outright would leave its workers running.
  onTestFinished(() => nginx.stop("SIGTERM"));
  await expect.poll(() => accepts(port)).toBe(true);
  return nginx;
}

async function accepts(port) {
  const socket = net.connect(port, "127.0.0.1");
  await once(socket, "connect");
  socket.destroy();
  return true;
}

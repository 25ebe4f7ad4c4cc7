import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratch } from "./folders.js";

/** A self-signed certificate for a name such as `DNS:localhost` or `IP:127.0.0.1`: its file, and a server's options. */
export function selfSigned(name) {
  const folder = scratch();
  const [file, keyFile] = [path.join(folder, "cert.pem"), path.join(folder, "key.pem")];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", keyFile];
  const subject = ["-subj", "/CN=test", "-addext", `subjectAltName=${name}`];
  execFileSync("openssl", ["req", "-x509", ...key, "-out", file, ...subject], { stdio: "ignore" });
  return { file, cert: fs.readFileSync(file), key: fs.readFileSync(keyFile) };
}

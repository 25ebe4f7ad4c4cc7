import { once } from "node:events";
import net from "node:net";

/** A round-robin TCP balancer for some loopback ports. It knows nothing of their health. */
export async function startBalancer(ports) {
  let turn = 0;
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: ports[turn++ % ports.length], host: "127.0.0.1", noDelay: true });
    near.pipe(far).pipe(near);
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
  });
  await once(server.listen(0, "127.0.0.1", 4096), "listening");
  return { url: `ws://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

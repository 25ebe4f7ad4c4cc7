import { once } from "node:events";
import net from "node:net";
import { onTestFinished } from "vitest";

export { freePort } from "../../scripts/rig/free-port.mjs";

/** A TCP relay to a loopback port, which can delay or lose what either end says, refuse connections and cut them. */
export async function relay(port) {
  const sockets = new Set();
  const control = {
    losesRequests: false,
    losesReplies: false,
    /** Text that sets `losesReplies`, when it is seen in a request. */
    losesRepliesAfter: undefined,
    refuses: false,
    /** Added to each direction. */
    delayMs: 0,
    cut() {
      for (const socket of sockets) socket.destroy();
      control.losesRequests = false;
      control.losesReplies = false;
    },
  };
  const pass = (data, to) => (control.delayMs ? setTimeout(() => to.write(data), control.delayMs) : to.write(data));
  const server = net.createServer((near) => {
    if (control.refuses) return near.destroy();
    const far = net.connect(port, "127.0.0.1");
    near.on("data", (data) => {
      if (control.losesRepliesAfter && data.includes(control.losesRepliesAfter)) control.losesReplies = true;
      if (!control.losesRequests) pass(data, far);
    });
    far.on("data", (data) => control.losesReplies || pass(data, near));
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.end());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    control.cut();
  });
  return Object.assign(control, { port: server.address().port, url: `ws://127.0.0.1:${server.address().port}` });
}

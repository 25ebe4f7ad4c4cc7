// The admin requests, over a bare socket.
import { adminProof } from "../../server/admin/access.js";

export const SECRET = "the-secret-of-the-host";

/** Answers a new challenge, and returns the reply. */
export async function logIn(peer, secret = SECRET) {
  const { challenge } = (await peer.ask({ type: "admin.challenge" })).result;
  return peer.ask({ type: "admin.login", proof: adminProof(secret, challenge) });
}

/** Logs in to a server that has `SECRET`. `ask` insists on a result, and `list` joins a list's pages. */
export async function hostOf(server) {
  const peer = await server.guest();
  await logIn(peer);
  const ask = async (name, fields) => {
    const reply = await peer.ask({ type: `admin.${name}`, ...fields });
    if (reply.type !== "ok") throw new Error(`admin.${name} got ${JSON.stringify(reply)}`);
    return reply.result;
  };
  const list = async (name, after) => {
    const page = await ask(name, { after });
    return page.next === undefined ? page[name] : [...page[name], ...(await list(name, page.next))];
  };
  return { peer, ask, list };
}

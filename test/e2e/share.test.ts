// Sharing between computers that are network namespaces, so nothing here is open to a real network.
import { describe, expect, test } from "vitest";
import { canMakeNamespaces, computer, connect } from "../support/namespaces.js";
import { scanScreen } from "../support/qr.js";
import { hasTmux, terminal } from "../support/tmux.js";

const UNREACHABLE = { status: 1, stderr: expect.stringContaining("192.168.77.1:7333") };

/** A host and a guest on one network. The host also has Docker's, which it lists first. */
async function network() {
  const [host, guest] = [computer(), computer()];
  await connect(host, computer(), "docker0", "172.17.0");
  await connect(host, guest, "wlan0", "192.168.77");
  return { host, guest };
}

describe.runIf(canMakeNamespaces())("sharing", { timeout: 120_000 }, () => {
  test.runIf(hasTmux)("one key opens a waiting room to a guest, who plays by the link in its QR code", async () => {
    const { host, guest } = await network();
    const window = await terminal({ TICTACTOE_PORT: "7333" });
    window.run(`ip netns exec ${host.name} tictactoe play --friend --as x --name Ada`);
    await window.shows(/s share/);
    const [, code] = window.screen().match(/Code +(\w{6})/);
    const link = `http://192.168.77.1:7333/#${code}`;
    expect(window.screen()).not.toMatch(/shared/i);
    expect(await guest.tictactoe("join", link).finish()).toMatchObject(UNREACHABLE);

    window.press("s");
    await window.shows(/shared on the network[\s\S]*wlan0[\s\S]*a next address/);
    expect(window.screen()).toContain(link);
    expect(window.screen()).toContain(`join ${code} --server 192.168.77.1`);
    for (const theme of ["dark", "light"]) expect(await scanScreen(window.styledScreen(), 80, 24, theme)).toBe(link);
    window.press("a");
    await window.shows(/http:\/\/172\.17\.0\.1:7333[\s\S]*virtual network/);
    window.press("a");
    await window.shows(link);

    const grace = guest.tictactoe(link, "--name", "Grace");
    await window.shows(/shared on the network[\s\S]*Your move/);
    grace.type("a2\nb2");
    window.press("1");
    await window.shows(/2 a2[\s\S]*Your move/);
    window.press("2");
    await window.shows(/4 b2[\s\S]*Your move/);
    window.press("3");
    await grace.prints(/X wins/);
    await window.shows(/play again/);
    window.press("q");
    await window.shows(/any guests are cut off/);
  });

  test("line mode shares when asked, and only until it exits", async () => {
    const { host, guest } = await network();
    const ada = host.tictactoe("play", "--friend", "--share", "--name", "Ada");
    const [, link] = await ada.prints(/In a browser: (\S+)\n/);
    expect(ada.stdout).toContain("Shared on your network (wlan0)");
    expect(ada.stdout).toContain("--share-on: 172.17.0.1 (docker0)");
    expect(await host.tictactoe("play", "--share").finish()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/does not host.*--public-url http:\/\/192\.168\.77\.1:7333/),
    });
    await guest.tictactoe("join", link, "--name", "Grace").prints(/Ada/);
    expect((await ada.stop()).stdout).toMatch(/resume --name Ada --share\n.*guests are cut off/);

    const unshared = host.tictactoe("resume");
    await unshared.prints(/Room \w{6}/);
    expect(await guest.tictactoe("watch", link).finish()).toMatchObject(UNREACHABLE);
    await unshared.stop();
    await host.tictactoe("resume", "--share-on", "wlan0").prints(/In a browser/);
    await guest.tictactoe("resume", link).prints(/Room \w{6}/);
  });

  test("a computer with no network says so", async () => {
    const { status, stderr } = await computer().tictactoe("--share").finish();
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("on no network") });
  });
});

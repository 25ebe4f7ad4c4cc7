import { expect, test, vi } from "vitest";
import { LocalServer } from "../../client/commands/local-server.js";
import { shellLinks } from "../../client/commands/shell.js";
import { paint } from "../../client/screen/painter.js";
import { view } from "../../client/screen/update.js";
import { rankAddresses } from "../../client/terminal/share.js";
import { scanScreen } from "../support/qr.js";
import { drive, driveRoom } from "./drive.js";
import { WAITING } from "./snapshots.js";

const interfacesOf = (byName) =>
  Object.fromEntries(
    Object.entries(byName).map(([name, text]) => [
      name,
      text.split(" ").map((address) => ({ address, internal: address === "127.0.0.1" })),
    ]),
  );

test.each([
  [
    "Linux",
    {
      lo: "127.0.0.1",
      docker0: "172.17.0.1",
      "br-0123456789ab": "192.168.16.1",
      veth12: "fe80::1",
      enp2s0: "169.254.3.4",
      wg0: "10.8.0.2",
      br0: "fe80::2 fd00::2 172.20.1.9",
    },
    ["br0 local", "wg0 vpn", "br-0123456789ab virtual", "docker0 virtual", "enp2s0 link-local"],
  ],
  [
    "macOS",
    { bridge100: "192.168.64.1", utun4: "100.101.1.2", awdl0: "fe80::3", en5: "fd00::5 fd00::6", en0: "10.0.0.7" },
    ["en0 local", "en5 local", "utun4 vpn", "bridge100 virtual"],
  ],
  [
    "Windows",
    {
      "vEthernet (WSL)": "172.28.0.1",
      "Ethernet 2": "192.168.56.1",
      "Ethernet 3": "100.64.0.9",
      "vEthernet (External)": "10.1.1.5",
      Ethernet: "128.32.1.5",
      "Wi-Fi": "192.168.1.20",
    },
    [
      "Wi-Fi local",
      "vEthernet (External) local",
      "Ethernet public",
      "Ethernet 3 vpn",
      "Ethernet 2 virtual",
      "vEthernet (WSL) virtual",
    ],
  ],
])("on %s a real network comes first", (_, interfaces, order) => {
  const ranked = rankAddresses(interfacesOf(interfaces));
  expect(ranked.map(({ interfaceName, kind }) => `${interfaceName} ${kind}`)).toEqual(order);
});

test("an address that will not bind is reported and passed over, and a new server is shared where the last was", async () => {
  const interfaces = interfacesOf({ en0: "192.168.1.2", en1: "10.0.0.2", en2: "fd00::2" });
  const bound = [];
  const hosted = {
    port: 7333,
    async close() {},
    async listenOn(address) {
      if (address === "10.0.0.2") throw new Error("In use.");
      bound.push(address);
    },
  };
  const local = new LocalServer(
    { port: 7333 },
    {
      system: { env: {} },
      networkInterfaces: () => interfaces,
      host: async () => hosted,
      loadStoreCheck: async () => () => false,
    },
  );
  const host = () => local.connect((_, { whenRefused }) => whenRefused());
  await host();
  await expect(local.startSharing(undefined, "en9")).rejects.toThrow("Choose from: 192.168.1.2 (en0)");
  expect(bound).toEqual([]);
  await local.startSharing();
  await expect(local.startSharing()).rejects.toThrow("In use.");
  expect(local.share.url).toBe("ws://192.168.1.2:7333");
  await local.startSharing();
  expect(local.share.url).toBe("ws://[fd00::2]:7333");
  await local.stop();
  await host();
  expect(bound).toEqual(["192.168.1.2", "fd00::2", "fd00::2"]);
});

test.each([
  [{ url: "ws://games.test:7333", hasWebPage: true }, "http://games.test:7333/"],
  [{ url: "ws://games.test:7333", hasWebPage: false }, undefined],
  [{ url: "ws://localhost:7333", hasWebPage: true }, undefined],
  [{ url: "ws://localhost:7333", hasWebPage: true, webUrl: "https://games.test/" }, "https://games.test/"],
])("guests of %j are sent to %s", (client, pageUrl) => {
  expect(shellLinks("tictactoe", { server: client.url, local: {} }, String).forGuests(client).pageUrl).toBe(pageUrl);
});

const LAN = "http://192.168.100.200:7333/";

function waitingAt(pageUrl, display) {
  const screen = driveRoom(WAITING, "seated", { guests: { isLocalOnly: false, pageUrl } });
  screen.resize(display);
  return { screen, link: `${pageUrl}#${screen.state.page.room.code}` };
}

test.each([
  [LAN, { colours: 256 }],
  [LAN, { colours: 16 }],
  [LAN, { colours: 0 }],
  [LAN, { width: 44, height: 36 }],
  [LAN, { unicode: false, width: 120, height: 45 }],
  ["https://games.department.example.org/play/tic-tac-toe/", {}],
])("the QR code of %s scans, dark and light, on %j", async (pageUrl, wanted) => {
  const { screen, link } = waitingAt(pageUrl, wanted);
  // The emulated terminal has timers of its own.
  vi.useRealTimers();
  const { display } = screen.state;
  const painted = view(screen.state)
    .map((row) => paint(row, display))
    .join("\n");
  const scan = (theme) => scanScreen(painted, display.width, display.height, theme);
  expect(await scan("dark")).toBe(link);
  expect(await scan("light")).toBe(link);
  expect(screen.text()).toContain(link);
});

test.each([{ width: 40, height: 15 }, { unicode: false }])(
  "%j has the link, and asks for a larger window",
  (display) => {
    const { screen, link } = waitingAt(LAN, display);
    expect(screen.text()).toContain(link);
    expect(screen.text()).toContain("Enlarge the window");
  },
);

test("the smallest window still says that the server is shared", () => {
  const screen = drive(undefined, { links: { isSharing: true } });
  screen.resize({ width: 34, height: 13 });
  expect(screen.text()).toContain("shared");
});

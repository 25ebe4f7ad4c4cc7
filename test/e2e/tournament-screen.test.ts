// Tournaments on the full screen.
import { describe, expect, test, vi } from "vitest";
import { connect } from "../support/client.js";
import { emulate } from "../support/emulator.js";
import { act, playThrough } from "../support/entrants.js";
import { canMakeNamespaces, computer, connect as connectComputers } from "../support/namespaces.js";
import { scanScreen } from "../support/qr.js";
import { newStore, serve } from "../support/server.js";
import { hasTmux, terminal } from "../support/tmux.js";

vi.setConfig({ testTimeout: 120_000 });

/** An open tournament, and a way to put it on a screen. */
async function open(options, server) {
  const organiser = await connect(server.url, { name: "Teacher" });
  const { code } = await organiser.tournaments.create({ turnSeconds: 600, ...options });
  const show = (enter, display) => emulate(server.url, { ...display, start: { type: "tournament", code, enter } });
  return { organiser, code, show };
}

/** Takes the first free cell on each turn, as `playThrough` does, so X wins. Returns the symbol that was played. */
async function playOut(window) {
  await window.shows(/Your move/);
  const symbol = /([XO]) Your move/.exec(window.text())[1];
  for (const cell of symbol === "X" ? [1, 3, 5, 7] : [2, 4, 6]) {
    if (cell > 2) await window.shows(new RegExp(` ${cell - 1} [a-c]\\d[\\s\\S]*Your move`));
    window.press(String(cell));
  }
  return symbol;
}

test("an entrant sees the result and the standings, and one key seats them for the next game", async () => {
  const server = await serve();
  const { organiser, code, show } = await open({}, server);
  const ada = await show(true);
  await ada.shows(/You are in/);
  const played = playThrough(await server.player("Bob"), code);
  await ada.shows(/2 entrants: Ada, Bob/);
  await organiser.tournaments.start(code);

  const first = await playOut(ada);
  await ada.shows(/1 of 2 played[\s\S]*Ada \(you\)[\s\S]*win[\s\S]*Press Enter when you are ready/);
  expect((await organiser.tournaments.watch(code)).playing).toEqual([]);
  ada.press("enter");
  expect([first, await playOut(ada)].sort()).toEqual(["O", "X"]);
  await played;
  await ada.shows(/Ada and Bob share first place\.\s+You finished in place 1 of 2/);
});

test("an entrant's wait outlasts a restart, and they can leave their game and go back to it", async () => {
  const store = newStore();
  const server = await serve({ store });
  const { organiser, code, show } = await open({ format: "arena", seconds: 3600 }, server);
  await organiser.tournaments.start(code);
  const ada = await show(true, { width: 40, height: 16, unicode: false, colours: 0 });
  await ada.shows(/\d left[\s\S]*Waiting for your next opponent/);
  await server.close();
  await act(await (await serve({ store, port: server.port })).player("Bob"), "enter", code);
  await ada.shows(/resign/);
  ada.press("escape");
  await ada.shows(/Press Enter to go\s+to\s+it/);
  ada.press("enter");
  await ada.shows(/resign/);
  ada.press("r", "y");
  await ada.shows(/You resigned[\s\S]*Press Enter when you are ready/);
  ada.press("x");
  await ada.shows(/Withdraw for good\?/);
  ada.press("y");
  await ada.shows(/You have been withdrawn/);
});

describe.skipIf(!hasTmux)("in a real terminal", () => {
  test("the organiser begins it, watches, withdraws somebody, finishes it and replays a fault", async () => {
    const server = await serve();
    const window = await terminal({ TICTACTOE_SERVER: server.url });
    window.run("tictactoe tournament new --title Friday --turn-seconds 600 --name Teacher");
    await window.shows(/No entrants yet/);
    const [, code] = window.screen().match(/Code +(T\w{6})/);
    const [ada, bob, cy] = await Promise.all(["Ada", "Bob", "Cy"].map((name) => connect(server.url, { name })));
    for (const client of [ada, bob]) await client.tournaments.enter(code);
    await window.shows(/2 entrants: Ada, Bob/);
    window.press("b");
    await window.shows(/0 of 2 played[\s\S]*1 (Ada v Bob|Bob v Ada)/);
    window.press("1");
    await window.shows(/to move[\s\S]*esc standings/);
    window.press("Escape");
    await window.shows(/0 of 2 played/);

    await cy.tournaments.enter(code);
    await window.shows(/3 entrants/);
    window.press("End", "x");
    await window.shows(/Withdraw Cy for good\? With under half played, no game counts/);
    window.press("y");
    await window.shows(/0 of 2 played[\s\S]*Cy \(out\)/);
    window.press("f");
    await window.shows(/Finish the tournament\?/);
    window.press("y");
    await window.shows(/The last ones are being played out/);
    const [room] = await bob.ownRooms();
    await bob.resign(room, { kind: "bad_answer", answer: "oops" });
    await window.shows(/1st[\s\S]*Finished\. Ada wins\./);

    window.press("g");
    await window.shows(/bad answer/);
    window.press("Enter");
    await window.shows(/had a fault[\s\S]*Bob answered "oops"/);
    window.press("q");
    await window.shows(/Friday: Finished after 1 game\. Ada wins\.\nSee the results with/);
  });

  test.runIf(canMakeNamespaces())("a guest enters by the link in the QR code", async () => {
    const [host, guest] = [computer(), computer()];
    await connectComputers(host, guest, "wlan0", "192.168.77");
    const window = await terminal({ TICTACTOE_PORT: "7333" });
    window.run(`ip netns exec ${host.name} tictactoe tournament new --share`);
    await window.shows(/No entrants yet[\s\S]*q quit/);
    const link = await scanScreen(window.styledScreen(), 80, 24, "dark");
    expect(link).toMatch(/^http:\/\/192\.168\.77\.1:7333\/#T\w{6}$/);
    await guest.tictactoe("join", link, "--name", "Grace").prints(/You are in/);
    await window.shows(/1 entrant: Grace/);
  });
});

test("an organiser is asked before beginning with nobody, and is told whom it waits for", async () => {
  const server = await serve();
  const teacher = await connect(server.url);
  const { code } = await teacher.tournaments.create({ format: "arena", seconds: 3600 });
  const window = await emulate(server.url, { token: teacher.token, start: { type: "tournament", code, enter: false } });
  await window.shows(/b begin/);
  window.press("b");
  await window.shows(/No entrants yet\. Begin anyway\?/);
  expect((await teacher.tournaments.watch(code)).state).toBe("open");
  window.press("y");
  await window.shows(/\d left/);
  const bob = await connect(server.url, { name: "Bob" });
  await bob.tournaments.enter(code);
  await bob.close();
  await window.shows(/Waiting for Bob\./);
});

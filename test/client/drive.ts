import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { App } from "../../client/screen/app.js";
import { openPage, openRoom } from "../../client/screen/navigation.js";
import { historyPage } from "../../client/screen/pages/history.js";
import { openLobby } from "../../client/screen/pages/lobby.js";
import { openFirstPage, receiveInput, useTypedAhead, view } from "../../client/screen/update.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";
import { FakeClient } from "./fake-client.js";

/**
 * The screen with no terminal, a fake client and a fake clock. Each method returns the requests that it led to, and the
 * actions on the terminal. Another name's connection is the same client, renamed.
 */
export function drive(
  start = { type: "home" },
  { client = new FakeClient(), links: otherLinks, guests, ...setup } = {},
) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], now: 10_000 });
  const done = client.requests;
  const connector = {
    isNameChosen: true,
    chooseName() {},
    useServer() {},
    async connect(name, server) {
      done.push({ type: "connect", name, server });
      const player = { id: name.toLowerCase(), name };
      return { ...client, player, on: client.on.bind(client), room() {}, presence() {}, close() {} };
    },
  };
  const commandFor = (...words) => ["tictactoe", ...words].join(" ");
  const links = { commandFor, forGuests: () => ({ commandFor, isLocalOnly: true, ...guests }), ...otherLinks };
  const context = { connector, links, choicesFile: { load: () => DEFAULT_CHOICES, save() {} } };
  const host = { act: (action) => done.push({ type: "terminal", action }), onChange: () => useTypedAhead(app) };
  const display = { width: 80, height: 24, unicode: true, colours: 256 };
  const app = Object.assign(new App(context, client, display, host), setup);
  const send = (input) => receiveInput(app, input);
  const after = (act) => {
    act();
    return done.splice(0);
  };
  const settled = async (act) => {
    act();
    await nextTurn();
    return done.splice(0);
  };
  const pressing = (keys) => () => keys.map((key) => send({ type: "key", key }));
  const screen = {
    client,
    state: app,
    wait: (ms) => after(() => vi.advanceTimersByTime(ms)),
    change: (step) => after(() => app.change(() => step(app))),
    resize: (changes) => screen.change(() => Object.assign(app, { display: { ...app.display, ...changes } })),
    setStatus: (status) => after(() => Object.assign(client, { status }).emit("status", status)),
    press: (...keys) => after(pressing(keys)),
    /** `press`, which then waits for whatever needs no answer from the test. */
    keys: (...keys) => settled(pressing(keys)),
    paste: (text) => after(() => send({ type: "paste", text })),
    click: (target) => after(() => send({ type: "click", target })),
    answer: (method, value) => settled(() => client.answer(method, value)),
    refuse: (method, reason) => settled(() => client.refuse(method, new RequestError("not_allowed", reason))),
    /** Sends a snapshot of the followed room, as a new version of it. */
    push(room) {
      const isNew = room.version !== screen.state.lastRoom.room.version;
      return after(() => client.emit("room", isNew ? room : { ...room, version: room.version + 100 }));
    },
    text: () =>
      view(screen.state)
        .map((row) => row.map((span) => span.text).join(""))
        .join("\n"),
  };
  screen.change(() => openFirstPage(app, start));
  onTestFinished(() => {
    app.dispose();
    vi.useRealTimers();
  });
  return screen;
}

/** The screen in a room, two seconds after it opened. */
export function driveRoom(room, type = "seated", setup = {}) {
  const screen = drive(undefined, setup);
  screen.change((app) => openRoom(app, room, type === "seated" ? "player" : "spectator"));
  screen.wait(2000);
  return screen;
}

/** The screen on the page of past games. */
export function driveHistory(history, setup) {
  const screen = drive(undefined, setup);
  screen.change((app) => openPage(app, historyPage(app, history.games)));
  return screen;
}

/** The screen in the lobby, whose next list `lists` changes. */
export async function driveLobby(rooms, live, setup) {
  const screen = drive(undefined, setup);
  const lists = (all, { rooms = [], waiting = [] } = {}) => {
    screen.client.list = vi.fn(async (_, before) => (before ? [] : all));
    screen.client.liveRooms = async () => ({ rooms, waiting });
  };
  lists(rooms, live);
  screen.change(openLobby);
  await screen.keys();
  return Object.assign(screen, { lists });
}

/** Goes down the menu to an item, and presses Enter. */
export function choose(screen, label) {
  for (let tries = 0; tries < 30 && !screen.text().includes(`▸ ${label}`); tries++) screen.press("down");
  return screen.press("enter");
}

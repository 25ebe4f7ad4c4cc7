import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { Effects } from "../../client/screen/effects.js";
import { openLobby } from "../../client/screen/pages/lobby.js";
import { openRoom } from "../../client/screen/requests.js";
import { init, update, view } from "../../client/screen/update.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";
import { FakeClient } from "./fake-client.js";

export const CONNECTION = {
  name: "Ada",
  playerId: "ada",
  server: "",
  status: "connected",
  isStoreDown: false,
};

/** Freezes plain data, so that an `update` that changed its input would throw. */
function frozen(value) {
  if ([Object, Array].includes(value?.constructor)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/**
 * The screen with no terminal, a fake client and a fake clock. Each method returns the requests that it led to, and the
 * effects on the terminal. Another name's connection is the same client, renamed.
 */
export function drive(start = { type: "home" }, { client = new FakeClient(), ...setup } = {}) {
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
  const apply = (next) => {
    screen.state = next.state;
    for (const effect of next.effects ?? []) effect.type === "terminal" ? done.push(effect) : effects.run(effect);
  };
  const send = (message) => apply(update(frozen(screen.state), { ...message, at: Date.now() }));
  const effects = new Effects(client, connector, send, () => false);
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
    state: undefined,
    wait: (ms) => after(() => vi.advanceTimersByTime(ms)),
    send: (...messages) => after(() => messages.map(send)),
    change: (change) => screen.send({ type: "change", change }),
    press: (...keys) => after(pressing(keys)),
    /** `press`, which then waits for whatever needs no answer from the test. */
    keys: (...keys) => settled(pressing(keys)),
    paste: (text) => screen.send({ type: "paste", text }),
    click: (target) => screen.send({ type: "click", target }),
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
  const sharing = {
    commandFor: (...words) => words.join(" "),
    rival: "play --anyone",
    isLocalOnly: true,
    isSharing: false,
  };
  const display = { width: 80, height: 24, unicode: true, colours: 256 };
  const usual = { display, now: Date.now(), connection: CONNECTION, sharing, resumable: [], choices: DEFAULT_CHOICES };
  after(() => apply(init({ ...usual, ...setup }, start)));
  onTestFinished(() => {
    effects.dispose();
    vi.useRealTimers();
  });
  return screen;
}

/** The screen in a room, two seconds after it opened. */
export function driveRoom(room, type = "seated") {
  const screen = drive();
  screen.change((state) => openRoom(state, room, type === "seated" ? "player" : "spectator"));
  screen.wait(2000);
  return screen;
}

/** The screen on the page of past games. */
export function driveHistory(history, setup) {
  const screen = drive(undefined, setup);
  screen.change((state) => ({ state: { ...state, page: { type: "history", history, selected: 0 } } }));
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

import { DEFAULT_CHOICES } from "../../client/game/choices.js";
import { stepsBetween } from "../../client/game/steps.js";
import { init, update } from "../../client/screen/update.js";
import { view } from "../../client/screen/view.js";

export const CONNECTION = {
  name: "Ada",
  playerId: "ada",
  server: "",
  status: "connected",
  isStoreDown: false,
};

/** Freezes a value and all that it holds, so that an `update` that changed its input would throw. */
function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Feeds messages to the screen's `update` by hand. Each method returns the effects, and runs none of them. */
export function drive(start = { type: "home" }, setup = {}) {
  const first = init(
    {
      display: { width: 80, height: 24, unicode: true, colours: 256 },
      now: 10_000,
      connection: CONNECTION,
      sharing: {
        commandFor: (...words) => words.join(" "),
        rival: "play --anyone",
        isLocalOnly: true,
        isSharing: false,
      },
      resumable: [],
      choices: DEFAULT_CHOICES,
      ...setup,
    },
    start,
  );
  let { now } = first.state;
  const screen = {
    state: first.state,
    firstEffects: first.effects ?? [],
    wait(ms) {
      now += ms;
    },
    send: (...messages) =>
      messages.flatMap((message) => {
        const next = update(frozen(screen.state), { ...message, at: now });
        screen.state = next.state;
        return next.effects ?? [];
      }),
    press: (...keys) => screen.send(...keys.map((key) => ({ type: "key", key }))),
    paste: (text) => screen.send({ type: "paste", text }),
    click: (target) => screen.send({ type: "click", target }),
    /** Ends the wait for a request, after any messages that it led to. */
    answer: (...messages) => screen.send(...messages, { type: "settled" }),
    /** The events that a snapshot of the followed room leads to. */
    push(room, before = screen.state.lastRoom.room) {
      const events = [...stepsBetween(before ?? undefined, room), { type: "snapshot", room }];
      return screen.send(...events.map((event) => ({ type: "roomEvent", event })));
    },
    text: () =>
      view(screen.state)
        .map((row) => row.map((span) => span.text).join(""))
        .join("\n"),
  };
  return screen;
}

/** The screen in a room, a second after it opened. */
export function driveRoom(room, type = "seated") {
  const screen = drive({ type, room });
  screen.push(room, null);
  screen.wait(1000);
  screen.send({ type: "timer", name: "reveal" });
  screen.wait(1000);
  return screen;
}

/** Goes down the menu to an item, and presses Enter. */
export function choose(screen, label) {
  for (let tries = 0; tries < 30 && !screen.text().includes(`▸ ${label}`); tries++) screen.press("down");
  return screen.press("enter");
}

// What can go wrong. Each fault starts when it is called, and returns the function that ends it.

const pause = (_, machine) => machine.cpu.shut();

async function crash({ deployment }, machine) {
  if (!machine.process) return () => {};
  await deployment.crash(machine);
  return () => deployment.start(machine);
}

function refuse(machine, links = []) {
  machine.refusals++;
  for (const link of links) link?.reset();
  return () => machine.refusals--;
}

function slowLink({ spread }, machine) {
  const delayMs = Math.round(spread(20, 1500));
  machine.delayMs += delayMs;
  return () => {
    machine.delayMs -= delayMs;
  };
}

function stepClock({ pick, spread }, machine) {
  machine.clockErrorMs += pick([-1, 1]) * spread(50, 7_200_000);
  return () => {};
}

const ON_ANY_NODE = [
  { kind: "node pause", start: pause },
  { kind: "node crash", start: crash },
  { kind: "node clock step", start: stepClock, isClockStep: true },
];
const ON_A_FILE = [...ON_ANY_NODE, { kind: "failing disk", start: (_, machine) => refuse(machine) }];
const ON_A_SHARED_STORE = [
  ...ON_ANY_NODE,
  { kind: "slow link", start: slowLink },
  { kind: "silent link", start: (_, machine) => machine.wire.shut() },
  { kind: "broken link", start: (_, machine) => refuse(machine, [machine.process?.link]) },
  { kind: "store pause", start: pause, isOfStore: true },
  {
    kind: "store crash",
    start: ({ deployment }, machine) => refuse(machine, deployment.shared.links),
    isOfStore: true,
  },
  { kind: "store clock step", start: stepClock, isOfStore: true, isClockStep: true },
];

/** The kinds of fault that a deployment can have. */
export function faultKinds(isShared) {
  return isShared ? ON_A_SHARED_STORE : ON_A_FILE;
}

/** Puts random faults, which may overlap, on the timeline between two times. Returns them. */
export function scheduleFaults(world, first, last) {
  const { timeline, deployment, seed, pick, between, spread } = world;
  const kinds = faultKinds(deployment.shared);
  return Array.from({ length: pick([3, 5, 8]) }, (_, at) => {
    // The first two go round the kinds, so that a few seeds in a row meet them all.
    const { start, ...fault } = at < 2 ? kinds[(2 * seed + at) % kinds.length] : pick(kinds);
    const machine = fault.isOfStore ? deployment.shared.machine : pick(deployment.machines);
    const from = between(first, last);
    const to = fault.isClockStep ? from : from + spread(50, 60_000);
    timeline.at(from, async () => timeline.at(to, await start(world, machine)));
    return { ...fault, machine, from, to };
  }).sort((a, b) => a.from - b.from);
}

import { FileLink } from "./file-link.js";
import { Machine } from "./machine.js";
import { NetworkLink } from "./network-link.js";
import { NodeProcess } from "./node-process.js";
import { SharedStore } from "./shared-store.js";

/** The promises need a balancer that stops dealing a node which has been unable to serve for this long. */
const HEALTH_CHECK_MS = 30_000;

/** The nodes, their store, and a round-robin balancer. */
export class Deployment {
  /** The errors that a node logged as bugs. */
  bugs = [];
  /** Missing if a lone node keeps its rooms in `file`. */
  shared;
  #file;
  #referee;
  #starts = 0;
  #dealt = 0;

  constructor(timeline, referee, { nodes, file }) {
    this.machines = Array.from({ length: nodes }, (_, at) => new Machine("ABCDE"[at], timeline));
    if (!file) this.shared = new SharedStore(new Machine("store", timeline), referee);
    this.#file = file;
    this.#referee = referee;
    for (const machine of this.machines) this.start(machine);
  }

  /** The machine that gets the next connection. */
  deal() {
    const ready = this.machines.filter(({ timeline, servedAt }) => timeline.now - servedAt < HEALTH_CHECK_MS);
    const choices = ready.length > 0 ? ready : this.machines;
    return choices[this.#dealt++ % choices.length];
  }

  start(machine) {
    const process = new NodeProcess(machine, this.bugs);
    const link = this.shared
      ? new NetworkLink(process, this.shared, `${machine.name}${++this.#starts}`)
      : new FileLink(process, this.#file, this.#referee);
    machine.process = process;
    void process.start(link);
  }

  async crash(machine) {
    await machine.process?.crash();
    machine.process = undefined;
  }

  async close() {
    for (const machine of this.machines) await this.crash(machine);
    await this.shared?.call(undefined, "close");
  }
}

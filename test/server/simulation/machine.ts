import { Gate } from "./timeline.js";

const EPOCH = Date.UTC(2030, 0, 1);

/** A computer that runs a node or the store. What is wrong with it outlasts a restart of the process. */
export class Machine {
  clockErrorMs = 0;
  /** Shut while its process is paused. */
  cpu = new Gate();
  /** Shut while its packets to and from the store go nowhere. */
  wire = new Gate();
  /** Added to each trip to the store, and to each trip back. */
  delayMs = 0;
  /** How many faults now make the store refuse it: its connections if the store is shared, and else its writes. */
  refusals = 0;
  /** The true time of its last check-in with a shared store. */
  servedAt = 0;
  /** The node that runs on it, if one does. */
  process;

  constructor(name, timeline) {
    this.name = name;
    this.timeline = timeline;
  }

  systemTime() {
    return Math.floor(EPOCH + this.timeline.now + this.clockErrorMs);
  }
}

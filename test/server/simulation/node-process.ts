import { ServerNode } from "../../../server/server-node.js";
import { SILENT } from "../../../server/support/log.js";
import { completeSettings } from "../../../server/support/settings.js";

const settings = completeSettings({ store: ":memory:" });
const admission = { dropIdleAddresses() {} };
const RESTART_MS = 1000;

/** One life of a real `ServerNode` on a machine. It is that node's `Clock`, and its event loop. */
export class NodeProcess {
  isAlive = true;
  isListening = false;
  sockets = new Set();
  #origin;

  constructor(machine, bugs) {
    this.machine = machine;
    this.timeline = machine.timeline;
    this.bugs = bugs;
    this.#origin = machine.systemTime() - this.timeline.now;
  }

  now = () => this.machine.systemTime();
  monotonic = () => this.#origin + this.timeline.now;

  /** After a pause, timers fire before sockets are read, as they do in Node. */
  after(delayMs, task) {
    let isCancelled = false;
    this.timeline.after(delayMs, () => this.run(() => isCancelled || task(), { isUrgent: true }));
    return () => {
      isCancelled = true;
    };
  }

  /** Runs a task as soon as the process can, which is never if it has crashed. */
  run(task, options) {
    this.machine.cpu.pass(() => void (this.isAlive && task()), options);
  }

  /** `link` leads to the store. A start that fails is tried again, as a supervisor would. */
  async start(link) {
    const log = { ...SILENT, error: ({ err }) => err && this.bugs.push(err) };
    this.link = link;
    this.node = new ServerNode(link.store, settings, this, log, admission);
    while (!this.isListening) {
      try {
        await this.node.start();
        this.isListening = true;
      } catch (error) {
        this.node.onFault(error);
        await new Promise((resolve) => this.after(RESTART_MS, resolve));
      }
    }
  }

  crash() {
    this.isAlive = false;
    this.isListening = false;
    for (const socket of this.sockets) socket.askToReconnect();
    return this.link.close();
  }
}

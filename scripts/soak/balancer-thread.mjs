// The balancer has a thread of its own. Node accepts one connection in each turn of an event loop, and the turns of the
// thread that plays are so long that hundreds of clients could not reconnect through it in time.
import { parentPort, workerData } from "node:worker_threads";
import { startBalancer } from "../rig/balancer.mjs";

parentPort.postMessage((await startBalancer(workerData)).url);

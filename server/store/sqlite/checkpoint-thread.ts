// The thread that checkpoints a file, since SQLite waits for each of a checkpoint's flushes. It sends a message when it is
// ready, and after each checkpoint. It loads only the driver, because its start takes CPU from the games.
import { parentPort, workerData } from "node:worker_threads";
import { DatabaseSync } from "@photostructure/sqlite";

parentPort?.on("message", (checkpoint: string) => {
  let db: InstanceType<typeof DatabaseSync> | undefined;
  try {
    db = new DatabaseSync(workerData, { timeout: 0 });
    db.exec(checkpoint);
  } catch {
    // A checkpoint that fails leaves the log whole, and the next commit tries again.
  }
  db?.close();
  parentPort?.postMessage("done");
});
parentPort?.postMessage("ready");
